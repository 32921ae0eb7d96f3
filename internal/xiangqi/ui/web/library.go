package web

import (
	"bufio"
	"encoding/json"
	"io"
	"iter"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/duel/duel/internal/text/i18n"
	"github.com/duel/duel/internal/text/sanitize"
	"github.com/duel/duel/internal/web"
	"github.com/duel/duel/internal/xiangqi/export"
	"github.com/duel/duel/internal/xiangqi/library"
	"github.com/duel/duel/internal/xiangqi/study"
	"github.com/duel/duel/internal/xiangqi/words"
	"github.com/duel/duel/xiangqi/notation"
)

const (
	// maxProblems bounds the problems of each kind that one upload names.
	maxProblems = 1000
	// previewedGames is how many games of an export are tried, to say what its format cannot hold.
	previewedGames = 2000
)

// libraryRequest is what the page asks of the library. Each route uses some of it.
type libraryRequest struct {
	// Query is nil to export the game on the board.
	Query  *library.Query `json:"query"`
	Page   library.Page   `json:"page"`
	Format export.Format  `json:"format"`
	// Collection is the one to put the games in.
	Collection string `json:"collection"`
	// Game is the one whose place is asked for.
	Game library.ID `json:"game"`
}

func (r libraryRequest) query() library.Query {
	if r.Query == nil {
		return library.Query{}
	}
	return *r.Query
}

// librarian serves a study's library. Its lock guards the progress of the uploads under way.
type librarian struct {
	study *study.Study

	mu      sync.Mutex
	uploads map[string]uploadProgress
}

type uploadProgress struct {
	library.Counts
	Bytes int64 `json:"bytes"`
}

func (s *Server) showLibrary(shown *study.Study) {
	l := &librarian{study: shown, uploads: map[string]uploadProgress{}}
	for route, serve := range map[string]func(*http.Request, libraryRequest) (any, error){
		"find": l.find, "explore": l.explore, "collections": l.collections, "delete": l.deleteOrRestore,
		"collect": l.collect, "losses": l.losses, "progress": l.progress, "place": l.place,
	} {
		s.mux.HandleFunc("POST /study/library/"+route, func(w http.ResponseWriter, r *http.Request) {
			var request libraryRequest
			if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxIntent)).Decode(&request); err != nil {
				http.Error(w, "The request is not one that a page sends.", http.StatusBadRequest)
				return
			}
			value, err := serve(r, request)
			web.WriteReply(w, r, value, err)
		})
	}
	s.mux.HandleFunc("POST /study/library/add", l.add)
	s.mux.HandleFunc("GET /study/library/export", l.export)
}

func (l *librarian) find(r *http.Request, request libraryRequest) (any, error) {
	request.Page.Size = min(request.Page.Size, maxListed)
	return l.study.Find(r.Context(), web.LangOf(r), request.query(), request.Page)
}

// place finds a game among a search's results. Its index is -1 if it is not one of them.
func (l *librarian) place(r *http.Request, request libraryRequest) (any, error) {
	games, err := l.study.Library(r.Context())
	if err != nil {
		return nil, err
	}
	ids, err := games.IDs(r.Context(), request.query(), request.Page.Order)
	return map[string]int{"index": slices.Index(ids, request.Game), "total": len(ids)}, err
}

func (l *librarian) explore(r *http.Request, request libraryRequest) (any, error) {
	return l.study.Explore(r.Context(), web.LangOf(r), styleOf(r), request.query())
}

func (l *librarian) collections(r *http.Request, _ libraryRequest) (any, error) {
	games, err := l.study.Library(r.Context())
	if err != nil {
		return nil, err
	}
	return games.Collections(r.Context())
}

// changeFound changes the games that a request chooses, and returns their IDs.
func (l *librarian) changeFound(
	r *http.Request, request libraryRequest, change func(*library.Library, []library.ID) error,
) (ids []library.ID, err error) {
	err = l.study.ChangeLibrary(r.Context(), func(games *library.Library) error {
		ids, err = games.IDs(r.Context(), request.query(), library.AsAdded)
		if err != nil {
			return err
		}
		return change(games, ids)
	})
	return append([]library.ID{}, ids...), err
}

func (l *librarian) deleteOrRestore(r *http.Request, request libraryRequest) (any, error) {
	return l.changeFound(r, request, func(games *library.Library, ids []library.ID) error {
		if request.query().Deleted {
			return games.Restore(r.Context(), ids...)
		}
		return games.Delete(r.Context(), ids...)
	})
}

func (l *librarian) collect(r *http.Request, request libraryRequest) (any, error) {
	return l.changeFound(r, request, func(games *library.Library, ids []library.ID) error {
		return games.Collect(r.Context(), request.Collection, ids...)
	})
}

// exported is a file that is ready to be written.
type exported struct {
	name  string
	write func(io.Writer) (losses []string, err error)
}

// prepare makes a file of at most so many games, or of all with 0.
func (l *librarian) prepare(r *http.Request, request libraryRequest, most int) (exported, error) {
	format, lang := request.Format, web.LangOf(r)
	if !slices.Contains([]export.Format{export.PGN, export.XQF, export.DhtmlXQ}, format) {
		return exported{}, i18n.Errorf("study.refused.unknown", "action", sanitize.Name(string(format)))
	}
	if request.Query == nil {
		encoder := &export.Encoder{Format: format, Notation: notation.Chinese}
		name, content := l.study.Encode(encoder)
		return exported{name + format.Extension(), func(out io.Writer) ([]string, error) {
			_, err := out.Write(content)
			return encoder.Losses(lang), err
		}}, nil
	}
	games, err := l.study.Library(r.Context())
	if err != nil {
		return exported{}, err
	}
	ids, err := games.IDs(r.Context(), request.query(), request.Page.Order)
	file := exported{name: "xiangqi" + format.Extension()}
	if format.IsArchive(len(ids)) {
		file.name = "xiangqi-xqf.zip"
	}
	if most > 0 {
		ids = ids[:min(len(ids), most)]
	}
	file.write = func(out io.Writer) ([]string, error) {
		return games.Export(r.Context(), ids, export.NewWriter(out, format, notation.Chinese, len(ids)), lang)
	}
	return file, err
}

func (l *librarian) losses(r *http.Request, request libraryRequest) (any, error) {
	file, err := l.prepare(r, request, previewedGames)
	if err != nil {
		return nil, err
	}
	return file.write(io.Discard)
}

// export is a plain download, so that the browser writes a large one straight to disk.
func (l *librarian) export(w http.ResponseWriter, r *http.Request) {
	var request libraryRequest
	var file exported
	err := json.Unmarshal([]byte(r.URL.Query().Get("request")), &request)
	if err == nil {
		file, err = l.prepare(r, request, 0)
	}
	if err != nil {
		http.Error(w, web.LangOf(r).Error(err), http.StatusBadRequest)
		return
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": file.name}))
	buffered := bufio.NewWriter(w)
	if _, err := file.write(buffered); err != nil || buffered.Flush() != nil {
		panic(http.ErrAbortHandler) // The browser must not take part of a file for the whole.
	}
}

type uploadProblem struct {
	Kind library.ProblemKind `json:"kind"`
	Text string              `json:"text"`
}

type uploadResult struct {
	library.Counts
	Problems []uploadProblem `json:"problems"`
}

// add imports the files of a form as they arrive. The page names the upload, to ask for its progress.
func (l *librarian) add(w http.ResponseWriter, r *http.Request) {
	form, err := r.MultipartReader()
	if err != nil {
		http.Error(w, "The request holds no files.", http.StatusBadRequest)
		return
	}
	query, lang := r.URL.Query(), web.LangOf(r)
	upload := query.Get("upload")
	result := uploadResult{Problems: []uploadProblem{}}
	options := library.ImportOptions{Encoding: query.Get("encoding"), Collection: query.Get("collection")}
	named := map[library.ProblemKind]int{}
	options.Problem = func(problem library.Problem) {
		named[problem.Kind]++
		if named[problem.Kind] <= maxProblems {
			text := sanitize.Text(words.Error(lang, problem.Err))
			result.Problems = append(result.Problems, uploadProblem{problem.Kind, text})
		}
	}
	options.Progress = func(counts library.Counts, bytes int64) {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.uploads[upload] = uploadProgress{counts, bytes}
	}
	var formErr error
	err = l.study.ChangeLibrary(r.Context(), func(games *library.Library) (err error) {
		result.Counts, err = games.Import(r.Context(), formFiles(form, &formErr), options)
		return err
	})
	l.mu.Lock()
	delete(l.uploads, upload)
	l.mu.Unlock()
	if err == nil && formErr != nil {
		err = i18n.Errorf("library.interrupted")
	}
	// A browser reads no answer until it has sent all.
	_, _ = io.Copy(io.Discard, r.Body)
	// An import that fails has still added games.
	web.WriteJSON(w, web.Reply[uploadResult]{Value: &result, Refused: web.RefusalOf(r, err)})
}

// formFiles yields the parts of a form. Each is named "SIZE PATH", with the path escaped.
func formFiles(form *multipart.Reader, failure *error) iter.Seq[library.Input] {
	return func(yield func(library.Input) bool) {
		for {
			part, err := form.NextPart()
			if err != nil {
				if err != io.EOF { // A form that is cut off wraps io.EOF.
					*failure = err
				}
				return
			}
			sizeText, escaped, _ := strings.Cut(part.FormName(), " ")
			size, _ := strconv.ParseInt(sizeText, 10, 64)
			path, _ := url.PathUnescape(escaped)
			open := func() (io.ReadCloser, error) { return io.NopCloser(part), nil }
			if !yield(library.Input{Path: path, Name: path, Size: size, Open: open}) {
				return
			}
		}
	}
}

func (l *librarian) progress(r *http.Request, _ libraryRequest) (any, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.uploads[r.URL.Query().Get("upload")], nil
}
