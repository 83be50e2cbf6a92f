package web

import (
	"embed"
	"fmt"
	"hash/crc64"
	"io/fs"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen/diagram"
)

//go:embed page
var pageFiles embed.FS

// servePage adds the page's files. They are some eighty, so the index names them under the
// checksum of them all: a browser then asks for each only once, and never mixes two versions.
func servePage(mux *http.ServeMux) error {
	files, err := fs.Sub(pageFiles, "page")
	if err != nil {
		return err
	}
	version, err := checksum(files)
	if err != nil {
		return err
	}
	source, err := fs.ReadFile(files, "index.html")
	if err != nil {
		return err
	}
	index := regexp.MustCompile(`(href|src)="([\w/]+\.(?:css|js|svg))"`).ReplaceAllString(string(source), `$1="`+version+`/$2"`)
	index = strings.Replace(index, "<!--pieces-->", diagram.Pieces, 1)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "index.html", time.Time{}, strings.NewReader(index))
	})
	static := func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8") // Windows' registry may say otherwise
		}
		http.FileServerFS(files).ServeHTTP(w, r)
	}
	mux.HandleFunc("GET /", static)
	mux.HandleFunc("GET /"+version+"/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		http.StripPrefix("/"+version, http.HandlerFunc(static)).ServeHTTP(w, r)
	})
	return nil
}

func checksum(files fs.FS) (string, error) {
	sum := crc64.New(crc64.MakeTable(crc64.ECMA))
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, path)
		_, _ = fmt.Fprintf(sum, "%s %d %s", path, len(content), content)
		return err
	})
	return fmt.Sprintf("%016x", sum.Sum64()), err
}
