package host

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gasmirror/gasmirror/internal/cli"
	"github.com/gasmirror/gasmirror/server/auth"
)

const defaultTicketLifetime = time.Minute

func (p *Program) ticketCommand() *cobra.Command {
	var t ticketJob
	command := &cobra.Command{
		Use:   "ticket",
		Short: "Issue a join ticket, or make a key for them",
		Long: `Prints a ticket that lets one player join once, on a server with --login tickets.
The key is an Ed25519 key in PEM, or a shared secret of at least 32 bytes. In place
of its file, it may be in the variable GASMIRROR_TICKET_KEY.`,
		Example: fmt.Sprintf(`  %[1]s ticket --new-key ticket.key
  %[1]s serve --login tickets --ticket-key-file ticket.key.pub
  %[1]s ticket --ticket-key-file ticket.key --player 42 --room duel`, p.Name),
		Args: cli.Operands,
		RunE: t.run,
	}
	flags := command.Flags()
	t.define(flags)
	flags.StringVar(&t.who.Player, "player", "", "the player's `ID`, the same at each login (required)")
	flags.StringVar(&t.who.Name, "name", "", "the player's `NAME` in ability logs and the inspector")
	flags.StringVar(&t.who.Room, "room", "", "the `ROOM` to join; without it, the client chooses")
	flags.StringVar(&t.who.Team, "team", "", "the `TEAM` to join; without it, the client chooses")
	flags.StringVar(&t.who.Unit, "unit", "", "the `UNIT` to play; without it, the client chooses")
	flags.DurationVar(&t.lifetime, "lifetime", defaultTicketLifetime, "the `TIME` until it expires")
	flags.StringVar(&t.newKey, "new-key", "", "write a private key to `FILE`, and its public key to FILE.pub")
	return command
}

type ticketJob struct {
	ticketFlags
	who      auth.Identity
	lifetime time.Duration
	newKey   string
}

func (t *ticketJob) run(command *cobra.Command, _ []string) error {
	switch {
	case t.newKey != "" && command.Flags().NFlag() > 1:
		return cli.Usagef("--new-key goes with no other flag")
	case t.newKey != "":
		return writeKeys(t.newKey, command.OutOrStdout())
	case t.who.Player == "":
		return cli.Usagef("--player is missing")
	case t.lifetime < time.Second || t.lifetime > auth.MaxTicketLifetime:
		return cli.Usagef("--lifetime must be from 1s to %v", auth.MaxTicketLifetime)
	}
	key, err := t.readKey()
	if err != nil {
		return err
	}
	ticket, err := key.Sign(auth.Ticket{Identity: t.who, Audience: t.audience, Expires: time.Now().Add(t.lifetime)})
	if err == nil {
		_, err = fmt.Fprintln(command.OutOrStdout(), ticket)
	}
	return err
}

// ticketFlags are those of every command that signs or checks tickets.
type ticketFlags struct {
	keySource cli.Secret
	audience  string
}

func (f *ticketFlags) define(flags *pflag.FlagSet) {
	f.keySource.Define(flags, "ticket-key", "the `FILE` with the tickets' key")
	flags.StringVar(&f.audience, "ticket-audience", "", "the `NAME` by which tickets know the server")
}

func (f *ticketFlags) readKey() (*auth.Key, error) {
	text, err := f.keySource.Read()
	if err != nil {
		return nil, err
	}
	if text == "" {
		return nil, cli.Usagef("tickets need a key, in --ticket-key-file or %s; 'ticket --new-key FILE' makes one", f.keySource.Variable)
	}
	key, err := auth.ParseKey([]byte(text))
	if err != nil {
		return nil, cli.Usagef("the ticket key: %w", err)
	}
	return key, nil
}

// writeKeys writes both files or neither.
func writeKeys(path string, stdout io.Writer) error {
	public, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return err
	}
	privateDER, privateErr := x509.MarshalPKCS8PrivateKey(private)
	publicDER, publicErr := x509.MarshalPKIXPublicKey(public)
	if err := errors.Join(privateErr, publicErr); err != nil {
		return err
	}
	if err := create(path, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: privateDER}), 0o600); err != nil {
		return err
	}
	if err := create(path+".pub", pem.EncodeToMemory(&pem.Block{Type: "PUBLIC KEY", Bytes: publicDER}), 0o644); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	_, err = fmt.Fprintf(stdout, "Wrote %s, which signs tickets: keep it secret\nWrote %[1]s.pub, which checks them: give it to servers\n", path)
	return err
}
