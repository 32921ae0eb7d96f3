package web

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func TestALocalServerAnswersAtItsTokenUntilItIsClosed(t *testing.T) {
	local, err := Listen(Owner{})
	if err != nil {
		t.Fatal(err)
	}
	status := func(url string) int {
		response, err := http.Get(url) //nolint:noctx // The server is the test's own.
		if err != nil {
			return 0
		}
		_ = response.Body.Close()
		return response.StatusCode
	}
	if got := status(local.URL("tetris")); got != http.StatusOK {
		t.Errorf("with the token, the status is %d", got)
	}
	if got := status("http://" + local.Addr + "/tetris"); got != http.StatusForbidden {
		t.Errorf("without the token, the status is %d", got)
	}
	local.Close()
	if got := status(local.URL("tetris")); got != 0 {
		t.Errorf("once it is closed, the status is %d", got)
	}
}

func TestASignpostSendsATabHomeOnlyWithTheToken(t *testing.T) {
	const home = "http://127.0.0.1:1/secret/start"
	closed := &Local{Addr: "127.0.0.1:0", Token: "token"}
	signpost, err := Signpost(closed, home)
	if err != nil {
		t.Fatal(err)
	}
	defer signpost.Close()
	for _, c := range []struct {
		url, accept, location string
		status                int
	}{
		{closed.URL("play"), "text/html", home, http.StatusSeeOther},
		{closed.URL("ping"), "*/*", "", http.StatusGone},
		{"http://" + closed.Addr + "/guess/play", "text/html", "", http.StatusForbidden},
	} {
		request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, c.url, nil)
		request.Header.Set("Accept", c.accept)
		answer := httptest.NewRecorder()
		signpost.guard(answer, request)
		if location := answer.Header().Get("Location"); answer.Code != c.status || location != c.location {
			t.Errorf("%s is answered with %d %s", c.url, answer.Code, location)
		}
	}
}
