package hub

import (
	"fmt"
	"net/http"
	"net/http/pprof"
)

// addMonitoring adds the routes for a load balancer and for Prometheus. None of them asks the database
// anything, so they need no limit.
func (h *Hub) addMonitoring(mux *http.ServeMux) {
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "ok") })
	mux.HandleFunc("GET /readyz", func(w http.ResponseWriter, _ *http.Request) {
		switch {
		case h.stopping.Load():
			http.Error(w, "stopping", http.StatusServiceUnavailable)
		case !h.keeper.HasLease():
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	mux.Handle("GET /metrics", h.forMonitors(h.metrics.Handler()))
	if h.config.Profiling {
		mux.Handle("GET /debug/pprof/", h.forMonitors(http.HandlerFunc(pprof.Index)))
		mux.Handle("GET /debug/pprof/profile", h.forMonitors(http.HandlerFunc(pprof.Profile)))
		mux.Handle("GET /debug/pprof/trace", h.forMonitors(http.HandlerFunc(pprof.Trace)))
	}
}

// forMonitors admits this machine, and the networks that the operator named. A proxy that the hub was
// not told of must not make everyone look local.
func (h *Hub) forMonitors(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if from := h.gate.Client(r); h.gate.Obscured(r) || !from.IsLoopback() && !h.config.Monitors.Contains(from) {
			http.Error(w, "Metrics are for the hub's own machine: name others with --metrics-from.", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
