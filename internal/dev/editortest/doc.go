// Package editortest uses the editor in Chromium, both behind shido edit and as a site.
// The tests need go generate ./..., and run only with CI=true. With SHIDO_SCREENS=FOLDER,
// they leave a picture of each state there.
package editortest
