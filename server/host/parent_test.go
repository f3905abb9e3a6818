package host

import (
	"context"
	"os/exec"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/gasmirror/gasmirror/internal/cli"
)

func TestServeEndsWithAProcess(t *testing.T) {
	if _, err := exec.LookPath("cat"); err != nil {
		t.Skip("needs cat")
	}
	editor := exec.Command("cat")
	input, err := editor.StdinPipe()
	require.NoError(t, err)
	require.NoError(t, editor.Start())
	ctx, halt := context.WithCancel(t.Context())
	defer halt()
	require.NoError(t, afterProcess(ctx, editor.Process.Pid, halt))
	require.NoError(t, ctx.Err())

	require.NoError(t, input.Close())
	require.NoError(t, editor.Wait())
	<-ctx.Done()

	late := gasmirror("serve", "--exit-with-pid", strconv.Itoa(editor.Process.Pid))
	require.Equal(t, cli.ExitUsage, late.status)
	require.Contains(t, late.stderr, "there is no process")
}
