// Package nat tests play from home to home, through real routers in network namespaces.
package nat
