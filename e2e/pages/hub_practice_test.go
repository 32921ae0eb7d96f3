package pages

import (
	"fmt"
	"testing"

	"github.com/duel/duel/internal/sys/profile"
	"github.com/duel/duel/internal/testkit"
	"github.com/duel/duel/internal/testkit/browser"
	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/xiangqi/study/lesson"
	"github.com/duel/duel/internal/xiangqi/study/puzzle"
	"github.com/duel/duel/internal/xiangqi/study/puzzle/progress"
)

// beginAlone follows one of the front page's offers, as a stranger who has typed a name there.
func beginAlone(t *testing.T, hub *testkit.Hub, offer, name string) *browser.Page {
	page := arrive(t, front(hub), browser.Phone, name)
	page.Click(".offer-" + offer)
	page.Click("[name=go]")
	return page
}

func tap(page *browser.Page, move string) {
	page.Wait(".piece.movable[data-at=" + move[:2] + "]")
	page.Click(point(move[:2]))
	page.Click(point(move[2:]))
}

func TestAGameAgainstAHubsComputerOutlivesTheHubAndIsReviewed(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	page := beginAlone(t, hub, "computer", "Mei")
	page.Click("label:has([name=level][value='2'])")
	page.Click("label:has([value=black])")
	audit(t, page, "the choice of a game")
	page.Click("[name=start]")
	page.WaitText(".top .details", "level 2")
	page.Wait(".my-turn")
	page.Click("[name=hint]")
	page.Wait(".arrow")
	hinted := browser.Eval[string](page, "document.querySelector('.arrow').dataset.move")
	move(page, hinted)
	waitPlies(page, 3)

	hub.Restart(t)
	page.Reload()
	waitPlies(page, 3)
	page.Click("[name=takeback]:enabled")
	waitPlies(page, 1)
	move(page, hinted)
	waitPlies(page, 3)
	page.Click("[name=leave]")
	page.Click(".offer-computer")
	page.Click(".resume.primary")
	page.Click("[name=resign]:enabled")
	page.Click("dialog .primary")
	page.Click("[name=review]")
	page.WaitText(".tally", "Black")
}

func TestTheTeacherSeesLessonsAndPuzzlesDone(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	teacher := signInOperator(t, hub)
	teacher.Click("label:has([value=practice])")
	teacher.WaitText("main", "Nobody.") // The form moves when the table above it has come.
	teacher.Fill(".collections [name=name]", hostileName)
	browser.Eval[bool](teacher, fmt.Sprintf(`(files => (files.items.add(new File([%q], "week.pgn")),
		document.querySelector("[name=files]").files = files.files, true))(new DataTransfer())`, ladder+blundered))
	teacher.Click("[name=add]")
	teacher.WaitText(".outcome-notes", "week.pgn, game 2")
	teacher.WaitText(".collection", hostileName)

	page := beginAlone(t, hub, "lessons", "小梅")
	page.Click(".standing .primary")
	page.Wait(".stars [data-at=b7]")
	tap(page, "b3c4")
	page.Wait(".feedback.bad")
	tap(page, "b3b7")
	page.WaitText(".feedback.good", "Perfect")
	audit(t, page, "a lesson")
	page.Go(front(hub) + "puzzles")
	page.Click(".puzzle-set")
	tap(page, "a1a8")
	page.Wait(piece("black general", "f9"))
	tap(page, "i0i9")
	page.WaitText(".feedback.good", "Solved!")

	teacher.Reload()
	teacher.WaitText(".learners tbody tr", "1 of 1")
	audit(t, teacher, "the table of progress")
	teacher.Click(".learners button")
	teacher.Wait(".learner .perfect")
	teacher.Click(".tried button.first")
	teacher.WaitText("figcaption", "Ladder")
}

func TestATournamentCallsAPlayerAwayFromTheComputer(t *testing.T) {
	t.Parallel()
	hub := testkit.StartHub(t)
	code := operateTournament(t, hub, "create", "Cup")
	page := arrive(t, front(hub), browser.Phone, "Mei")
	page.Click(".tournaments a")
	page.Wait(".about")
	page.Fill("[name=name]", "Mei")
	page.Click("[name=enter]")
	page.Wait(".entered")
	bo := testkit.Start(t, "xiangqi", "join", "--hub", hub.URL, "--tournament", code, "--name", "Bo", "--ui", "json")
	bo.Expect("entered")
	page.Go(front(hub) + "computer")
	page.Click("[name=start]")
	page.Wait(".my-turn")

	operateTournament(t, hub, "start", code)
	bo.Expect("start")
	page.WaitText(".top", "Bo")
	page.Go(front(hub) + "puzzles")
	page.WaitText(".alert", "against a person")

	bo.Send("resign")
	page.Wait(".puzzle-set")
	page.Go(front(hub))
	page.Click(".review-link")
	page.WaitText(".alert", "nothing to review")
}

// finishCourse gives a user every lesson's star.
func finishCourse(t *testing.T, home string) {
	t.Helper()
	results := progress.In(profile.At(home))
	for _, entry := range lesson.Course(nil, i18n.English) {
		for i := range entry.Marks {
			step := fmt.Sprint("lesson ", entry.Name, " ", i+1)
			if err := results.Record(t.Context(), step, puzzle.Solved); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestTheLocalPageHasTheLessonsAndTheStarterPuzzles(t *testing.T) {
	home := t.TempDir()
	page := review(t, home, blundered)
	page.Click("[name=puzzles]")
	page.Click("dialog a[href^=lessons]")
	page.Click(".course li:nth-child(11) a")
	tap(page, "i1e1")
	page.Wait(".arrow.bad")
	page.Click("[name=retry]")
	tap(page, "i1i9")
	page.WaitText(".feedback.good", "Done!")
	page.Click(".header .leave")
	page.Wait(".course")
	page.Reload()
	page.WaitText(".standing", "1 of")
	audit(t, page, "the course")

	page.Click(".header [href=review]")
	page.Click("[name=puzzles]")
	browser.Eval[bool](page, `(from => (from.value = "mate1", from.dispatchEvent(new Event("change"))))(
		document.querySelector("[name=from]"))`)
	page.Click("[name=solve]")
	page.WaitText(".task h2", "mate in 1")

	// After the last lesson there is only the review to go on to, since no start page has led here.
	finishCourse(t, home)
	lessons := browser.Eval[string](page, `new URL("lessons", location).href`)
	page.Go(lessons + "?review")
	page.Wait(".standing .primary[href=review]")
	page.Go(lessons)
	page.Wait(".standing")
	expect(t, "the way onward", page.Texts(".standing .primary"))
}
