// Command metas gives each file and folder of the Unity package in a folder its
// .meta file, and removes those whose asset is gone. Unity ignores whatever has
// none in a package from git, and cannot write there.
package main

import (
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: metas PACKAGE_DIR")
		os.Exit(2)
	}
	if err := update(os.Args[1], os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

const (
	packageName = "com.gasmirror.adapter"
	// samples is hidden from Unity, which copies each folder in it into a project, .meta files and all.
	samples = "Samples~"
)

// survey is what a package holds.
type survey struct {
	// assets says for each path that Unity imports whether it is a folder.
	assets           map[string]bool
	missing, orphans []string
}

func surveyOf(files fs.FS) (*survey, error) {
	s := &survey{assets: map[string]bool{}}
	var metas []string
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == "." || name == samples:
			return err
		case hidden(entry.Name()) && entry.IsDir():
			return fs.SkipDir
		case hidden(entry.Name()) || entry.IsDir():
		case path.Ext(name) == ".meta":
			metas = append(metas, name)
		default:
			// Git keeps no empty folder, so only a file makes its folders count.
			s.assets[name] = false
			for dir := path.Dir(name); dir != "." && dir != samples && path.Dir(dir) != samples; dir = path.Dir(dir) {
				s.assets[dir] = true
			}
		}
		return nil
	})
	for _, meta := range metas {
		if _, ok := s.assets[strings.TrimSuffix(meta, ".meta")]; !ok {
			s.orphans = append(s.orphans, meta)
		}
	}
	for _, asset := range slices.Sorted(maps.Keys(s.assets)) {
		if !slices.Contains(metas, asset+".meta") {
			s.missing = append(s.missing, asset)
		}
	}
	return s, err
}

func hidden(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || name == "cvs" || path.Ext(name) == ".tmp"
}

// update never rewrites a .meta file: users' scenes and prefabs refer to its GUID.
func update(dir string, report io.Writer) error {
	files := os.DirFS(dir)
	if _, err := fs.Stat(files, "package.json"); err != nil {
		return fmt.Errorf("%s is not a Unity package: %w", dir, err)
	}
	s, err := surveyOf(files)
	if err != nil {
		return err
	}
	for _, asset := range s.missing {
		if err := os.WriteFile(filepath.Join(dir, asset+".meta"), []byte(metaFor(asset, s.assets[asset])), 0o644); err != nil {
			return err
		}
		fmt.Fprintf(report, "wrote %s.meta\n", asset)
	}
	for _, meta := range s.orphans {
		if err := os.Remove(filepath.Join(dir, meta)); err != nil {
			return err
		}
		fmt.Fprintf(report, "removed %s\n", meta)
	}
	return nil
}

func metaFor(asset string, folder bool) string {
	var text strings.Builder
	guid := sha256.Sum256([]byte(packageName + "/" + asset))
	fmt.Fprintf(&text, "fileFormatVersion: 2\nguid: %x\n", guid[:16])
	if folder {
		text.WriteString("folderAsset: yes\n")
	}
	importer := importerOf(asset, folder)
	text.WriteString(importer + ":\n  externalObjects: {}\n")
	if importer == "MonoImporter" {
		text.WriteString("  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n")
	}
	text.WriteString("  userData: \n  assetBundleName: \n  assetBundleVariant: \n")
	return text.String()
}

func importerOf(asset string, folder bool) string {
	switch ext := path.Ext(asset); {
	case folder:
	case asset == "package.json":
		return "PackageManifestImporter"
	case ext == ".cs":
		return "MonoImporter"
	case ext == ".asmdef":
		return "AssemblyDefinitionImporter"
	case slices.Contains([]string{".md", ".txt", ".json", ".xml", ".yaml"}, ext):
		return "TextScriptImporter"
	}
	return "DefaultImporter"
}
