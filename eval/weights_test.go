package eval

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
)

// randomWeights has no zeros for a mistake to hide behind.
func randomWeights(v movegen.Variant) *Weights {
	rng := rand.New(rand.NewPCG(1, uint64(slices.Index(movegen.Variants(), v))))
	const wide = 2 * NetworkWidth
	p := Parameters{Terms: make([]float32, termCount), FeatureSet: allFeatures}
	first, second, basic := Bank{make([]float32, allRows*wide), make([]float32, 2*wide)}, Bank{make([]float32, allRows*wide), make([]float32, 2*wide)}, rowCount*wide
	for _, run := range [][]float32{p.Terms, first.Rows[:basic], first.Output, first.Rows[basic:], second.Rows, second.Output} {
		for i := range run {
			run[i] = float32(rng.IntN(11)-5) / 128
		}
	}
	half := func(rows []float32, at int) (narrow []float32) {
		for row := range slices.Chunk(rows, wide) {
			narrow = append(narrow, row[at:][:NetworkWidth]...)
		}
		return narrow
	}
	for _, b := range []Bank{first, second} {
		p.Banks = append(p.Banks, Bank{half(b.Rows, 0), half(b.Output, 0)}, Bank{half(b.Rows, NetworkWidth), half(b.Output, NetworkWidth)})
	}
	return Quantise(v, p)
}

func TestWeightsRoundTrip(t *testing.T) {
	for _, v := range movegen.Variants() {
		for _, kind := range []Kind{Classical, Network} {
			w := Builtin(v, kind)
			again, err := Parse(Quantise(v, w.Parameters()).Bytes(), v)
			if err != nil || w.Kind() != kind || !bytes.Equal(again.Bytes(), w.Bytes()) {
				t.Errorf("%v %v: %v", v, kind, err)
			}
		}
	}
}

func resealed(data []byte) []byte {
	body := slices.Clone(data[:len(data)-checksumBytes])
	return binary.LittleEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

func TestABadFileSaysWhatIsWrong(t *testing.T) {
	good := Builtin(movegen.Dice, Network).Bytes()
	changed := func(at int, to byte) []byte {
		data := slices.Clone(good)
		data[at] = to
		return data
	}
	for _, c := range []struct {
		data []byte
		want string
	}{
		{Builtin(movegen.Triple, Network).Bytes(), `for the variant "triple", not dice`},
		{changed(8, 4), "version 4"},
		{resealed(append(slices.Clone(good), "more"...)), "damaged in its endgames"},
		{changed(5000, ^good[5000]), "damaged"},
		{good[:len(good)/2], "damaged or cut short"},
		{good[:20], "damaged"},
		{resealed(good[:len(good)-2]), "wrong length"},
		{resealed(append(slices.Clone(good), 0, 0)), "damaged in its endgames"},
		{resealed(changed(len(good)-checksumBytes-1, 0x40)), "output weight"},
		{nil, "no weights file"},
	} {
		path := filepath.Join(t.TempDir(), "weights")
		if err := os.WriteFile(path, c.data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path, movegen.Dice); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("error %v, want %q", err, c.want)
		}
	}
}

// The samples hold random weights, so these values also pin the meaning of each term and row.
func TestTheSamplesEvaluateAsTheyDid(t *testing.T) {
	s := mustParse(t, movegen.Paranormal, "r2q1rk1/pp2bppp/2n1pn2/3pN3/3P1B2/2NB4/PP3PPP/R2Q1RK1 b - - 3 11 f3e5")
	for name, want := range map[string]Value{"v1.classical": 17054729, "v1.network": 89674607, "v3.classical": 17054729} {
		w, err := Load("testdata/"+name, movegen.Paranormal)
		if err != nil {
			t.Fatal(err)
		}
		if got := New(w).Evaluate(s); got != want {
			t.Errorf("%s: %d, want %d", name, got, want)
		}
	}
}

func FuzzParseWeights(f *testing.F) {
	f.Add(Builtin(movegen.Dice, Classical).Bytes())
	f.Fuzz(func(t *testing.T, data []byte) {
		if len(data) >= checksumBytes {
			data = resealed(data)
		}
		w, err := Parse(data, movegen.Dice)
		if err != nil {
			return
		}
		if start := movegen.Start(movegen.Dice); max(New(w).Evaluate(&start), -New(w).Evaluate(&start)) >= Win {
			t.Fatal("an estimate passes for a certain result")
		}
	})
}

func houseGame(t *testing.T, spec string) movegen.Variant {
	t.Helper()
	v, err := movegen.ParseVariant(spec)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func TestWeightsOfAHouseGameKnowTheirRules(t *testing.T) {
	const kitchen = `kitchen = { base = "classic", free_doubles = false }`
	for spec, want := range map[string]string{
		kitchen: "",
		`pantry = { base = "classic", name = "Renamed", free_doubles = false }`: "",
		`kitchen = { base = "classic", check = false }`:                         `other rules under the id "kitchen"`,
		"classic": `for the variant "kitchen", not classic`,
	} {
		_, err := Load("testdata/v2-house.classical", houseGame(t, spec))
		if (err == nil) != (want == "") || (err != nil && !strings.Contains(err.Error(), want)) {
			t.Errorf("%s: error %v, want %q", spec, err, want)
		}
	}
	if _, err := Parse(Builtin(movegen.Classic, Classical).Bytes(), houseGame(t, kitchen)); err != nil {
		t.Errorf("its base's weights: %v", err)
	}
}

func TestEveryHouseGameBorrowsItsOwnBasesWeights(t *testing.T) {
	for i := range 600 {
		base := movegen.Variants()[i%3]
		v := houseGame(t, fmt.Sprintf(`k = { base = "%v", name = "%d" }`, base, i))
		if w := Builtin(v, Classical); w.Variant() != v || w.classical.weights != Builtin(base, Classical).classical.weights {
			t.Fatalf("%s has another game's weights", v.Spec())
		}
	}
}

// The sample is made here from a seed, since it would take megabytes. Its checksum pins the file, and the value the meaning of each row.
func TestVersion2NetworksEvaluateAsTheyDid(t *testing.T) {
	w, err := Parse(randomWeights(movegen.Bad2).Bytes(), movegen.Bad2)
	if err != nil {
		t.Fatal(err)
	}
	s := mustParse(t, movegen.Bad2, "r2q1rk1/pp2bppp/2n1pn2/3pN3/3P1B2/2NB4/PP3PPP/R2Q1RK1 b - - 3 11")
	if got := New(w).Evaluate(s); w.Checksum() != 0xa008fda8 || got != 36705016 {
		t.Errorf("checksum %#x, value %d", w.Checksum(), got)
	}
}

func TestAFeatureSetReadsAsItIsWritten(t *testing.T) {
	for s := range allFeatures + 1 {
		if again, err := ParseFeatureSet(strings.ToUpper(s.String())); again != s || err != nil {
			t.Errorf("%v reads as %v, %v", s, again, err)
		}
	}
	if _, err := ParseFeatureSet("kings,ghosts"); err == nil || !strings.Contains(err.Error(), `"ghosts"`) {
		t.Errorf("error %v", err)
	}
}

func TestVersion3SamplesKeepTheirEndgames(t *testing.T) {
	v := houseGame(t, `kitchen = { base = "classic", free_doubles = false }`)
	w, err := Load("testdata/v3-house.classical", v)
	if err != nil {
		t.Fatal(err)
	}
	// The sample's model is made up: with a rook, the curve of every seventh index rises by one with the clock.
	for fen, want := range map[string]Value{"8/8/8/8/8/7R/8/k1K5 w - - 9 1": 0, "8/8/8/8/8/2K5/3R4/k7 w - - 9 1": 0, "8/8/8/8/8/2K5/2R5/k7 w - - 9 1": Win / endgame.One * 9} {
		if got := New(w).Evaluate(mustParse(t, v, fen)); got != want {
			t.Errorf("%s: %d, want %d", fen, got, want)
		}
	}
	if w.LacksEndgames() {
		t.Error("the sample lacks its endgames")
	}
}

// Self-play files name their weights by the checksum that the weights file had.
func TestAnOlderFileKeepsItsChecksumWhenItIsWrittenAgain(t *testing.T) {
	kitchen := houseGame(t, `kitchen = { base = "classic", free_doubles = false }`)
	for name, v := range map[string]movegen.Variant{
		"v1.classical": movegen.Paranormal, "v1.network": movegen.Paranormal, "v2-house.classical": kitchen, "v3-house.classical": kitchen,
	} {
		stored, _ := os.ReadFile("testdata/" + name)
		old, err := Parse(stored, v)
		if err != nil {
			t.Fatal(err)
		}
		written, want := old.Bytes(), binary.LittleEndian.Uint32(stored[len(stored)-checksumBytes:])
		again, err := Parse(written, v)
		if err != nil || written[len(weightsMagic)] != weightsVersion {
			t.Fatalf("%s is written as version %d: %v", name, written[len(weightsMagic)], err)
		}
		if old.Checksum() != want || again.Checksum() != want || again.LacksEndgames() != old.LacksEndgames() {
			t.Errorf("%s: checksum %#x, then %#x, want %#x", name, old.Checksum(), again.Checksum(), want)
		}
	}
}

func TestAHouseGameBorrowsEndgamesOnlyIfTheyAreItsOwn(t *testing.T) {
	for change, lacks := range map[string]bool{`castling = "none"`: false, "free_doubles = false": true} {
		v := houseGame(t, `k = { base = "classic", `+change+" }")
		const fen = "4k3/8/8/8/8/8/8/4KN2 w - - 85 60"
		w, inBase := Builtin(v, Network), New(Builtin(movegen.Classic, Classical)).Evaluate(mustParse(t, movegen.Classic, fen))
		if got := New(w).Evaluate(mustParse(t, v, fen)); w.LacksEndgames() != lacks || (got != inBase) != lacks {
			t.Errorf("%s: %f, and in its base %f", change, got.Score(), inBase.Score())
		}
	}
}

func TestWeightsAreOfAHouseGameIfItsBaseRefusesThem(t *testing.T) {
	kitchen := houseGame(t, `kitchen = { base = "classic", free_doubles = false }`)
	renamed := houseGame(t, `plain = { base = "classic", name = "The same rules" }`)
	first, _ := os.ReadFile("testdata/v1.classical")
	for name, c := range map[string]struct {
		data []byte
		game movegen.Variant
		want bool
	}{
		"its own":             {Builtin(kitchen, Classical).Bytes(), kitchen, true},
		"its base's":          {Builtin(movegen.Classic, Classical).Bytes(), kitchen, false},
		"the rules of a base": {Builtin(renamed, Classical).Bytes(), renamed, false},
		"version 1":           {first, houseGame(t, `k = { base = "paranormal", lasting_anomalies = false }`), false},
	} {
		w, err := Parse(c.data, c.game)
		_, refusal := Parse(c.data, c.game.Base())
		if err != nil || w.OfHouseGame() != c.want || (refusal != nil) != c.want {
			t.Errorf("%s: want %t; %v, and as its base %v", name, c.want, err, refusal)
		}
	}
}
