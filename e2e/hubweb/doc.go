// Package hubweb tests a real hub's pages in Chromium.
package hubweb
