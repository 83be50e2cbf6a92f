package main

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

func TestNoErrorShowsACredential(t *testing.T) {
	address := freeAddress(t)
	for args, want := range map[string]string{
		"--nats nats://b:hush/hush@ADDRESS":                 "%2F",
		"--nats nats://b:hush%2Fhush@ADDRESS":               "at nats://" + address + ": nothing answers",
		"--nats nats://b:hush@ADDRESS,nats://hush@ADDRESS":  "nothing answers",
		"--nats nats://b:hush,hush@ADDRESS":                 "%2C",
		"--nats nats://b:hush#hush@ADDRESS":                 "%23",
		"--nats nats://b:%hush@ADDRESS":                     "%25",
		"nats://b:hush/hush@ADDRESS":                        "unknown command",
		"-nats=nats://b:hush@ADDRESS":                       "unknown shorthand",
		"--concurrency --nats=nats://b:hush@ADDRESS":        "invalid argument",
		"--nats ADDRESS --nkey hush":                        "seed cannot be read",
		"--nats ADDRESS --creds hush":                       "credentials cannot be read",
		"--nats ADDRESS --tlscert main.go --tlskey hush123": "key cannot be read",
	} {
		c := startAlea(t, strings.Fields("worker "+strings.ReplaceAll(args, "ADDRESS", address))...)
		if c.until("its end", c.hasEnded); strings.Contains(c.output(), "hush") || !strings.Contains(c.output(), want) {
			t.Errorf("%s: %s", args, c.output())
		}
	}
}

// slowLine returns the URL of a proxy of the server that carries so many bits a second each way.
func (f *farm) slowLine(bits int) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		f.t.Fatal(err)
	}
	f.t.Cleanup(func() { _ = listener.Close() })
	carry := func(to, from net.Conn) {
		defer func() { _ = to.Close() }()
		for buffer := make([]byte, 4096); ; {
			n, err := from.Read(buffer)
			time.Sleep(time.Duration(8*n) * time.Second / time.Duration(bits))
			if _, failure := to.Write(buffer[:n]); err != nil || failure != nil {
				return
			}
		}
	}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", f.address); err == nil {
				go carry(near, far)
				go carry(far, near)
			}
		}
	}()
	return "nats://" + listener.Addr().String()
}

// bulkyWeights take longer at 1 Mbit/s than a request may.
func (f *farm) bulkyWeights() string {
	p := eval.Builtin(movegen.Classic, eval.Network).Parameters()
	p.Terms[0]++
	data := eval.Quantise(movegen.Classic, p).Bytes()
	if len(data) < 500_000 {
		f.t.Fatalf("the weights have only %d bytes", len(data))
	}
	return f.write("bulky.network", data)
}

func TestWeightsCrossASlowLine(t *testing.T) {
	for _, slow := range []string{"worker", "coordinator"} {
		t.Run(slow, func(t *testing.T) {
			f := newFarm(t)
			urls := map[string]string{"worker": f.url, "coordinator": f.url}
			urls[slow] = f.slowLine(1_000_000)
			worker := f.worker("--nats", urls["worker"])
			coordinator := startAlea(t, "selfplay", quickBench, "--weights", f.bulkyWeights(), "--games", "40", "--out", f.path("games"), "--nats", urls["coordinator"])
			worker.says("fetching its weights")
			coordinator.says("is still fetching the weights").succeeds()
		})
	}
}

func TestAWorkerFetchesNoWeightsThatItHas(t *testing.T) {
	f := newFarm(t)
	worker := f.worker("--nats", f.slowLine(1_000_000))
	startAlea(t, "selfplay", quickBench, "--games", "1", "--out", f.path("games"), "--nats", f.url).succeeds()
	startAlea(t, "study", quickBench, "--games", "1", "--depth", "1", "--nats", f.url).succeeds()
	if strings.Contains(worker.output(), "fetching") {
		t.Error(worker.output())
	}
}

func TestAnAccountMayWantASizeForEveryStream(t *testing.T) {
	for name, limits := range map[string]string{"small store": "max_file: 1000000", "small streams": "max_file: 1GB, disk_max_stream_bytes: 70000"} {
		t.Run(name, func(t *testing.T) {
			f := newFarm(t)
			f.server.kill()
			config := fmt.Sprintf("accounts { A { jetstream { max_bytes_required: true, %s }, users: [{user: a, password: b}] } }\nno_auth_user: a", limits)
			f.startServer("strict store", "-c", f.write("config", []byte(config)))
			// Long openings make the batches alone fill the smallest stream.
			book := f.write("book", []byte(strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 24)))
			args := append(strings.Fields("match --engine cmd=builtin:greedy --engine cmd=builtin:random --no-judge --games 80 --seed 1 --resume --openings"), book, "--pgn")
			play := func(file string) *child { return startAlea(t, append(args, f.path(file), "--nats", f.url)...) }
			play("first.pgn").says("no worker takes this job").kill()
			// One job takes over its stream, and another finds room beside it.
			first, second := play("first.pgn"), play("second.pgn").says("no worker takes this job")
			f.worker("--concurrency", "2")
			first.succeeds()
			second.succeeds()
			startAlea(t, append(args, f.path("here.pgn"))...).succeeds()
			f.sameGames("here.pgn", "first.pgn")
			f.sameGames("here.pgn", "second.pgn")
		})
	}
}
