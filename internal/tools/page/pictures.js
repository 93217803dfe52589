// In a view's texts, a private character stands for each of its pictures; see gallery.go.
const firstMark = 0xf0000;

function picture({ url, description }) {
  if (!url) return description;
  return Object.assign(document.createElement("img"), { className: "picture", src: url, alt: description, title: description });
}

// Cuts a text into strings and the pictures between them.
export function withPictures(text, pictures = []) {
  return text.split(/([\u{f0000}-\u{ffffd}])/u).map((piece) => {
    const found = pictures[piece.codePointAt(0) - firstMark];
    return found ? picture(found) : piece;
  });
}
