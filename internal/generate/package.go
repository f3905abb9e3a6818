package generate

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// ReadPackage reads the other Go files in the folder of the file out, but for tests. Name is "" if there are none.
// A file with a syntax error counts as far as it can be read.
func ReadPackage(out string) Package {
	pkg := Package{Declared: map[string]string{}}
	dir := filepath.Dir(out)
	entries, _ := os.ReadDir(dir) // it may not exist yet
	for _, entry := range entries {
		name := entry.Name()
		ignored := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") || strings.HasSuffix(name, "_test.go")
		if ignored || filepath.Ext(name) != ".go" || name == filepath.Base(out) {
			continue
		}
		path := filepath.Join(dir, name)
		file, _ := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if file == nil || file.Name.Name == "" {
			continue
		}
		pkg.Name = file.Name.Name
		for _, declaration := range file.Decls {
			for _, declared := range namesIn(declaration) {
				pkg.Declared[declared.Name] = path
			}
		}
	}
	return pkg
}

func namesIn(declaration ast.Decl) (names []*ast.Ident) {
	switch declaration := declaration.(type) {
	case *ast.FuncDecl:
		if declaration.Recv == nil {
			names = append(names, declaration.Name)
		}
	case *ast.GenDecl:
		for _, spec := range declaration.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name)
			case *ast.ValueSpec:
				names = append(names, spec.Names...)
			}
		}
	}
	return names
}
