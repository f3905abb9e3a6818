package release

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheImagesContextHoldsEveryPackageOfTheCommand(t *testing.T) {
	t.Parallel()
	kept := strings.Fields(read(t, ".dockerignore"))
	packages := output(t, root, nil, "go", "list", "-deps", "./cmd/gasmirror")
	folders := regexp.MustCompile(`(?m)^`+module+`/(\w+)`).FindAllStringSubmatch(packages, -1)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		assert.Contains(t, kept, "!"+folder[1])
	}
}

func TestTheImageIsBuiltWithTheModulesGo(t *testing.T) {
	release := regexp.MustCompile(`(?m)^go (\d+\.\d+)`).FindStringSubmatch(read(t, "go.mod"))[1]
	assert.Contains(t, read(t, "Dockerfile"), " golang:"+release+" ")
}
