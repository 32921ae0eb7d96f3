// Package lan holds the tests in which real programs find each other, on networks made of namespaces.
package lan
