package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strings"
	"time"
)

// The system's own table is not used, since on Windows it may call a script plain text.
var contentTypes = map[string]string{
	".html":  "text/html; charset=utf-8",
	".js":    "text/javascript; charset=utf-8",
	".css":   "text/css; charset=utf-8",
	".txt":   "text/plain; charset=utf-8",
	".json":  "application/json",
	".svg":   "image/svg+xml",
	".woff2": "font/woff2",
}

// shortLived marks a request to a server that a [Signpost] may follow. The browser must not store its pages, or the
// Back button would show one without asking whether it is still there.
type shortLived struct{}

// content is an answer that never changes, so it is hashed and compressed once.
type content struct {
	kind, hash string
	// gzipped is nil for a font, which is compressed already.
	body, gzipped []byte
}

func hashOf(body []byte) string { return fmt.Sprintf("%.12x", sha256.Sum256(body)) }

func newContent(name string, body []byte) *content {
	c := &content{kind: contentTypes[path.Ext(name)], hash: hashOf(body), body: body}
	if path.Ext(name) != ".woff2" {
		var gzipped bytes.Buffer
		zipper := gzip.NewWriter(&gzipped)
		_, _ = zipper.Write(body) // A buffer takes everything.
		_ = zipper.Close()
		c.gzipped = gzipped.Bytes()
	}
	return c
}

func (c *content) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	body, tag := c.body, c.hash
	if c.gzipped != nil && strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body, tag = c.gzipped, c.hash+"-gzip"
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", c.kind)
	header.Set("Cache-Control", "no-cache")
	if c.kind == contentTypes[".html"] && r.Context().Value(shortLived{}) != nil {
		header.Set("Cache-Control", "no-store")
	}
	header.Set("Vary", "Accept-Encoding")
	header.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}
