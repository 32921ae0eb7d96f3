package browser

import (
	"os"
	"path/filepath"

	"github.com/duel/duel/internal/testkit"
)

// Audit runs axe-core on what the page shows, and returns all its findings, the minor ones too.
func (p *Page) Audit() []string {
	p.t.Helper()
	if Eval[bool](p, "typeof axe === 'undefined'") {
		path := filepath.Join(testkit.Root(p.t), "internal", "web", "node_modules", "axe-core", "axe.min.js")
		source, err := os.ReadFile(path)
		if err != nil {
			testkit.Missing(p.t, `axe-core (run "npm ci" in internal/web)`)
		}
		Eval[bool](p, string(source)+"\n;true")
	}
	if len(p.runAxe()) == 0 {
		return nil
	}
	// The page goes on while axe-core works, so a finding may come from a screen that was only half drawn.
	return p.runAxe()
}

func (p *Page) runAxe() []string {
	p.t.Helper()
	p.settle()
	return Eval[[]string](p, `axe.run({resultTypes: ["violations"], preload: false}).then(({violations}) => violations
		.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.html + " " + n.failureSummary).join("; ")))`)
}
