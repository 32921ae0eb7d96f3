// Package installed plays both games with the duel that DUEL_INSTALLED names, far from the checkout.
// Without that variable it takes the one that the other tests build.
package installed
