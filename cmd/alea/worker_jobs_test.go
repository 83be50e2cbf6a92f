package main

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
)

func TestWorkersPlayHouseGamesWithoutTheirFile(t *testing.T) {
	f := newFarm(t)
	// The worker knows other rules under the same id, and then meets yet others.
	f.worker("--engine", ownEngine, "--rules", f.write("own.toml", []byte(`kitchen = { base = "triple" }`)), "--log", f.path("log"))
	for i, rules := range []string{`kitchen = { base = "classic", free_doubles = false }`, `kitchen = { base = "classic", dice = 3 }`} {
		here, there := fmt.Sprint("here", i), fmt.Sprint("there", i)
		args := []string{"match", "--rules", f.write("house.toml", []byte(rules)), "--variant", "kitchen,classic", "--engine", ownEngine + " option.Hash=1",
			"--engine", "cmd=builtin:greedy", "--depth", "1", "--games", "2", "--max-turns", "12", "--seed", "1", "--pgn"}
		startAlea(t, append(args, f.path(here))...).succeeds()
		startAlea(t, append(args, f.path(there), "--nats", f.url)...).succeeds()
		f.sameGames(here, there)
	}
	if !bytes.Contains(f.read("log"), []byte("> setoption name VariantPath")) {
		t.Errorf("the worker's log:\n%s", f.read("log"))
	}
}

func TestAFullStoreIsToldAndSlowsAJobDown(t *testing.T) {
	for name, config := range map[string]string{
		"server":  "jetstream { max_file_store: 20000 }",
		"account": "accounts { A { jetstream { max_file: 20000, max_mem: 0 }, users: [{user: a, password: b}] } }\nno_auth_user: a",
	} {
		t.Run(name, func(t *testing.T) {
			f := newFarm(t)
			f.server.kill()
			f.startServer("small store", "-c", f.write("config", []byte(config)))
			// Long openings make the batches alone fill the store.
			book := f.write("book", []byte(strings.Repeat("Nf3 Nf6 Ng1 Ng8 ", 20)))
			args := append(strings.Fields("match --engine cmd=builtin:greedy --engine cmd=builtin:random --no-judge --games 80 --seed 1 --openings"), book, "--pgn")
			coordinator := startAlea(t, append(args, f.path("there.pgn"), "--nats", f.url)...).says("storage is full")
			f.worker()
			coordinator.succeeds()
			startAlea(t, append(args, f.path("here.pgn"))...).succeeds()
			f.sameGames("here.pgn", "there.pgn")
		})
	}
}

func TestBothSidesTellOfAResultThatFindsNoRoom(t *testing.T) {
	f := newFarm(t)
	f.server.kill()
	f.startServer("small store", "-c", f.write("config", []byte("accounts { A { jetstream { max_file: 3000, max_mem: 0 }, users: [{user: a, password: b}] } }\nno_auth_user: a")))
	worker := f.worker()
	// Several batches, since the server stores a result before it refuses it, and so now and then delivers one.
	coordinator := startAlea(t, "selfplay", quickBench, "--games", "128", "--out", f.path("games"), "--nats", f.url).says("storage is full")
	worker.says("storage is full")
	f.server.kill()
	f.startServer("store")
	coordinator.succeeds()
}

func TestACoordinatorHearsWhyAWorkerCannotStoreAResult(t *testing.T) {
	f := newFarm(t)
	f.server.kill()
	f.startServer("store", "-c", f.write("config", []byte(
		`authorization { users: [{user: lead, password: a}, {user: hand, password: b, permissions: {publish: {deny: "alea.job.*.results"}}}] }`)))
	startAlea(t, "worker", "--nats", "nats://hand:b@"+f.address)
	startAlea(t, strings.Fields("match --engine cmd=builtin:greedy --engine cmd=builtin:random --no-judge --nats nats://lead:a@"+f.address)...).says("cannot store a result")
}
