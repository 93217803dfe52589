package main

import (
	"fmt"
	"os"
	"regexp"
)

const extensionFolder = "editors/vscode"

// extension packages the VS Code extension. It takes the release's number if there is one, so that VS Code sees an update.
func extension(version string) ([]byte, error) {
	if _, err := run(nil, "npm", "ci", "--no-audit", "--no-fund", "--prefix", extensionFolder); err != nil {
		return nil, err
	}
	arguments := []string{"run", "package", "--prefix", extensionFolder}
	if number := regexp.MustCompile(`^v?(\d+\.\d+\.\d+)`).FindStringSubmatch(version); number != nil {
		arguments = append(arguments, "--", number[1], "--no-update-package-json")
	}
	if _, err := run([]string{fmt.Sprint("SOURCE_DATE_EPOCH=", modified.Unix()), "TZ=UTC"}, "npm", arguments...); err != nil {
		return nil, err
	}
	return os.ReadFile(extensionFolder + "/shido.vsix")
}
