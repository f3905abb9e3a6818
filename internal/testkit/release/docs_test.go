package release

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var (
	fencedCode  = regexp.MustCompile("(?ms)^```.*?^```")
	inlineCode  = regexp.MustCompile("`[^`\n]*`")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingText = regexp.MustCompile(`(?m)^#+ (.+)$`)
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)
)

// markdownPages returns the path of each Markdown file, less those of installed tools.
func markdownPages(t *testing.T) (pages []string) {
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		installed := strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules"
		if entry.IsDir() && installed {
			return fs.SkipDir
		}
		if path.Ext(name) == ".md" {
			pages = append(pages, name)
		}
		return nil
	})
	require.NoError(t, err)
	require.Contains(t, pages, "docs/tutorial.md")
	return pages
}

// relativeLinks returns the targets of the links in text that stay in the repository.
func relativeLinks(t *testing.T, text string) (links []*url.URL) {
	prose := inlineCode.ReplaceAllString(fencedCode.ReplaceAllString(text, ""), "")
	for _, match := range linkTarget.FindAllStringSubmatch(prose, -1) {
		link, err := url.Parse(match[1])
		require.NoError(t, err)
		if !link.IsAbs() {
			links = append(links, link)
		}
	}
	return links
}

// anchors returns the names that GitHub gives to the headings in text.
func anchors(text string) (names []string) {
	for _, match := range headingText.FindAllStringSubmatch(fencedCode.ReplaceAllString(text, ""), -1) {
		words := notInAnchor.ReplaceAllString(strings.ToLower(match[1]), "")
		names = append(names, strings.ReplaceAll(words, " ", "-"))
	}
	return names
}

func TestEveryLinkInMarkdownResolves(t *testing.T) {
	t.Parallel()
	for _, page := range markdownPages(t) {
		for _, link := range relativeLinks(t, read(t, page)) {
			target := page
			if link.Path != "" {
				target = path.Join(path.Dir(page), link.Path)
			}
			if _, err := fs.Stat(os.DirFS(root), target); err != nil {
				t.Errorf("%s links to %s: %v", page, link, err)
				continue
			}
			if link.Fragment != "" && !slices.Contains(anchors(read(t, target)), link.Fragment) {
				t.Errorf("%s links to %s: no such heading", page, link)
			}
		}
	}
}

func TestTheReadmesTableListsEveryPage(t *testing.T) {
	t.Parallel()
	_, table, found := strings.Cut(read(t, "README.md"), "## Manual")
	require.True(t, found, "README.md has no heading Manual")
	var listed []string
	for _, link := range relativeLinks(t, table) {
		listed = append(listed, link.Path)
	}
	for _, page := range markdownPages(t) {
		if strings.HasPrefix(page, "docs/") {
			assert.Contains(t, listed, page)
		}
	}
}
