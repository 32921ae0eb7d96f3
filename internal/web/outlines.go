package web

import _ "embed"

// Outlines is a JSON object with an SVG path for each character on a board, 1000 units high and centred on the origin.
//
//go:embed font/outlines.json
var Outlines []byte
