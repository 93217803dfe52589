// What build.mjs lets a module import, beside other modules.
declare module "*.css";
declare module "go-runtime";
declare module "*.rkt" {
  const text: string;
  export default text;
}
