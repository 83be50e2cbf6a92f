package endgame

import (
	"bytes"
	"compress/gzip"
	"io"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"github.com/alea-chess/alea/movegen"
)

func TestAPositionHasTheIndexThatMadeIt(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := rapid.SampledFrom([]movegen.Variant{movegen.Dice, movegen.Superperm}).Draw(t, "variant")
		layout := NewLayout(v.Rules(), movegen.Kind(rapid.IntRange(0, Kinds-1).Draw(t, "kind")))
		index := rapid.IntRange(0, layout.Size()-1).Draw(t, "index")
		s, ok := layout.Position(v, index, 7)
		if !ok || (layout.Kind == BareKings && s.Side() == movegen.Black) { // bare kings are seen from the player's side
			return
		}
		if man := ThirdMan(&s); man.Kind != layout.Kind || layout.Index(&s, man) != index || s.Clock() != 7 {
			t.Fatalf("%s has the index %d", s.FEN(), layout.Index(&s, man))
		}
	})
}

func TestGamesAreAlikeIfThreeMenCannotTell(t *testing.T) {
	for change, want := range map[string]bool{`castling = "none"`: true, "en_passant = false": true, "free_doubles = false": false, "check = false": false} {
		v, err := movegen.ParseVariant(`k = { base = "classic", ` + change + " }")
		if err != nil || Alike(v.Rules(), movegen.Classic.Rules()) != want {
			t.Errorf("%s: want %t (%v)", change, want, err)
		}
	}
}

func smallModel() *Model {
	m := new(Model)
	for kind := range m {
		layout := NewLayout(movegen.Dice.Rules(), movegen.Kind(kind))
		m[kind] = Table{layout, []Curve{{One - 1, 1 - One, 5}, {99: -3}}, make([]uint16, layout.Size())}
		m[kind].Codes[kind] = 1
	}
	return m
}

func TestAModelReadsAsItIsWritten(t *testing.T) {
	if got, err := Parse(smallModel().Bytes(), movegen.Dice.Rules()); err != nil || !reflect.DeepEqual(got, smallModel()) {
		t.Errorf("it differs (%v)", err)
	}
	for name, damage := range map[string]func(*Model){
		"a code without a curve": func(m *Model) { m[1].Codes[9] = 2 },
		"a certain win":          func(m *Model) { m[2].Curves[0][4] = One },
		"a position too few":     func(m *Model) { m[5].Codes = m[5].Codes[1:] },
		"a position too many":    func(m *Model) { m[5].Codes = append(m[5].Codes, 0) },
	} {
		m := smallModel()
		damage(m)
		if _, err := Parse(m.Bytes(), movegen.Dice.Rules()); err == nil {
			t.Errorf("%s is taken", name)
		}
	}
}

// The input is packed here, since the fuzzer would never get past gzip's checksum.
func FuzzParse(f *testing.F) {
	packed, err := gzip.NewReader(bytes.NewReader(smallModel().Bytes()))
	if err != nil {
		f.Fatal(err)
	}
	whole, _ := io.ReadAll(packed)
	f.Add(whole[:300])
	s, _ := NewLayout(movegen.Dice.Rules(), movegen.Pawn).Position(movegen.Dice, 64*9+20, 0)
	f.Fuzz(func(t *testing.T, head []byte) {
		var data bytes.Buffer
		w := gzip.NewWriter(&data)
		_, _ = w.Write(head)
		_, _ = w.Write(whole[300:])
		_ = w.Close()
		if m, err := Parse(data.Bytes(), movegen.Dice.Rules()); err == nil && max(m.Value(&s), -m.Value(&s)) >= One {
			t.Fatal("an estimate passes for a certain result")
		}
	})
}
