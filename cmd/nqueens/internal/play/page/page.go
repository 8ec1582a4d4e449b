// Package page holds the files of the page that "nqueens play" serves. They need no build step.
package page

import "embed"

// Files has index.html and all that it loads.
//
//go:embed *.html *.css *.js *.svg
var Files embed.FS
