package main

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/tuning/cluster"
)

const natsHelp = "have the workers of the NATS server at this `URL` play the games"

// natsFlags have the names, and fall back on the variables, that the nats program uses.
type natsFlags struct{ cluster.Server }

func (f *natsFlags) add(cmd *cobra.Command, help string) {
	flags := cmd.Flags()
	flags.StringVar(&f.URL, "nats", "", help)
	flags.StringVar(&f.Creds, "creds", "", "a NATS credentials `file` (default $NATS_CREDS)")
	flags.StringVar(&f.NKey, "nkey", "", "a `file` with a NATS key's seed (default $NATS_NKEY)")
	flags.StringVar(&f.CA, "tlsca", "", "a `file` with the authority of the server's certificate (default $NATS_CA)")
	flags.StringVar(&f.Cert, "tlscert", "", "a `file` with a client certificate (default $NATS_CERT)")
	flags.StringVar(&f.Key, "tlskey", "", "a `file` with its key (default $NATS_KEY)")
}

// connect returns a nil connection where no server is named.
func (f *natsFlags) connect(ctx context.Context, note func(string)) (conn *cluster.Conn, hangUp func(), err error) {
	if f.URL == "" {
		return nil, func() {}, nil
	}
	for name, field := range map[string]*string{
		"USER": &f.User, "PASSWORD": &f.Password, "CREDS": &f.Creds, "NKEY": &f.NKey, "CA": &f.CA, "CERT": &f.Cert, "KEY": &f.Key,
	} {
		*field = cmp.Or(*field, os.Getenv("NATS_"+name))
	}
	conn, err = cluster.Connect(ctx, f.Server, note)
	return conn, func() { conn.Close() }, err
}
