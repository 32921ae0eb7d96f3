// Package web embeds the browser pages, which are built from the TypeScript in
// src. The bundle in dist is committed so that Go alone builds the program:
// after changing src, run "npm ci && npm run build" in this folder.
package web

import (
	"embed"
	"io/fs"
)

//go:embed dist
var bundle embed.FS

// File returns a file of the bundle, such as "play.html".
func File(name string) ([]byte, error) {
	return fs.ReadFile(bundle, "dist/"+name)
}
