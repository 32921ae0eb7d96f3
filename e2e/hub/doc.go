// Package hub tests duel-hub as real processes, alone and as a group on PostgreSQL.
package hub
