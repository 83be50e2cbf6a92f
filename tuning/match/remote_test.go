package match

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/alea-chess/alea/movegen"
)

// playAsWorker returns the result of a job's batch.
func playAsWorker(t *testing.T, terms, batch []byte) ([]byte, error) {
	t.Helper()
	newPlayer, err := Handler(nil)(t.Context(), terms)
	if err != nil {
		t.Fatal(err)
	}
	p, err := newPlayer()
	if err != nil {
		t.Fatal(err)
	}
	defer p.(remoteBoard).Close()
	result, err := p.Play(t.Context(), batch)
	text, _ := json.Marshal(result)
	return text, err
}

func TestVersion1MessagesWorkBothWays(t *testing.T) {
	var sample struct {
		Jobs          struct{ Terms json.RawMessage }
		Work, Results struct{ Body json.RawMessage }
	}
	if err := json.Unmarshal([]byte(contents(t, "testdata/v1-messages.json")), &sample); err != nil {
		t.Fatal(err)
	}
	c := &Config{Engines: []Engine{builtinEngine("greedy"), builtinEngine("random")}, Variants: []movegen.Variant{movegen.Bad2}, MaxTurns: 6, Judge: true}
	ours, err := playAsWorker(t, sample.Jobs.Terms, sample.Work.Body)
	if err != nil || !strings.Contains(string(sample.Jobs.Terms), c.fingerprint()) {
		t.Fatalf("%v; the fingerprint is %s", err, c.fingerprint())
	}
	var steps [2]string
	for i, result := range [][]byte{ours, sample.Results.Body} {
		games, err := replayPair(c, 1, newSchedule(c).pair(0), result)
		if err != nil {
			t.Fatal(err)
		}
		steps[i] = fmt.Sprint(games[0].record.Steps(), games[1].record.Steps())
	}
	if steps[0] != steps[1] {
		t.Errorf("%s, and in the sample %s", steps[0], steps[1])
	}
}

func TestAWorkerOutlastsMoreHouseGamesThanThereAreNumbers(t *testing.T) {
	const fen = "4k3/8/8/8/8/8/P7/4K3 w - - 0 "
	for n := 1; n <= 300; n++ {
		spec := fmt.Sprintf(`kitchen = { base = "dice", start = "%s%d" }`, fen, n)
		job, _ := json.Marshal(terms{Engines: []remoteEngine{{Builtin: "random"}, {Builtin: "greedy"}}, Variants: []string{spec}, MaxTurns: 1})
		for variant, want := range map[string]string{spec: "<nil>", "kitchen": `the job has no variant "kitchen"`} {
			batch, _ := json.Marshal(remotePair{Engines: [2]int{0, 1}, Variant: variant, FEN: fen + "1"})
			if _, err := playAsWorker(t, job, batch); fmt.Sprint(err) != want {
				t.Fatalf("job %d: %v, want %s", n, err, want)
			}
		}
	}
}
