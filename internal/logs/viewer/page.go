package viewer

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"sync"
)

//go:embed web/index.html web/viewer.css web/*.js
var web embed.FS

// page is the HTML before and after a report's data, with the style and script inside.
type page struct{ head, tail, policy string }

var reportPage = sync.OnceValue(func() page { return assemble("'none'") })

// LivePage returns the inspector and its Content-Security-Policy.
var LivePage = sync.OnceValues(func() (html, policy string) {
	p := assemble("'self'")
	return p.head + p.tail, p.policy
})

// assemble makes a page that can run only its own script, and connect only to one source.
func assemble(connect string) page {
	style, script := webFile("web/viewer.css"), linkScripts()
	policy := fmt.Sprintf("default-src 'none'; script-src %s; style-src %s; img-src data:; connect-src %s; base-uri 'none'; form-action 'none'",
		hashSource(script), hashSource(style), connect)
	head, tail, _ := strings.Cut(webFile("web/index.html"), "<!--DATA-->")
	return page{
		head:   strings.Replace(head, "<!--STYLE-->", `<meta http-equiv="Content-Security-Policy" content="`+policy+"\">\n<style>"+style+"</style>", 1),
		tail:   strings.Replace(tail, "<!--SCRIPT-->", `<script type="module">`+script+"</script>", 1),
		policy: policy,
	}
}

var linkage = regexp.MustCompile(`(?m)^import [^;]*;\n|^export `)

// linkScripts joins the modules into one, which needs no bundler as their top-level names are unique.
func linkScripts() string {
	const entry = "web/main.js"
	names, _ := fs.Glob(web, "web/*.js") // the pattern is well formed
	var script strings.Builder
	for _, name := range append(slices.DeleteFunc(names, func(name string) bool { return name == entry }), entry) {
		script.WriteString(linkage.ReplaceAllString(webFile(name), ""))
	}
	return script.String()
}

// webFile undoes a Windows checkout's line ends, which a browser drops before it hashes.
func webFile(name string) string {
	data, _ := web.ReadFile(name) // the build fails if it is missing
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func hashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}
