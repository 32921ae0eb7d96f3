// Package web embeds and serves the browser pages, which are built from the TypeScript in
// src. The bundle in dist is committed so that Go alone builds the program:
// after changing src, run "npm ci && npm run build" in this folder.
package web

import (
	"embed"
	"io/fs"
	"net/http"
	"sync"
)

//go:embed dist
var bundle embed.FS

// files has each file of the bundle, which is prepared when it is first asked for.
var files = sync.OnceValue(func() map[string]func() *content {
	all := map[string]func() *content{}
	listing, _ := fs.ReadDir(bundle, "dist") // What is embedded can be read.
	for _, file := range listing {
		all[file.Name()] = sync.OnceValue(func() *content {
			body, _ := fs.ReadFile(bundle, "dist/"+file.Name())
			return newContent(file.Name(), body)
		})
	}
	return all
})

// ServeFile answers with a file of the bundle, such as "play.html".
func ServeFile(w http.ResponseWriter, r *http.Request, name string) {
	if file, found := files()[name]; found {
		file().ServeHTTP(w, r)
	} else {
		http.NotFound(w, r)
	}
}
