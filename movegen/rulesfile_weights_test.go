package movegen

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestWeightsAreNamedBesideTheRulesAndAreNoPartOfThem(t *testing.T) {
	const plain = `k = { base = "classic", dice = 3 }`
	folder := t.TempDir()
	path, elsewhere := filepath.Join(folder, "house.toml"), filepath.Join(t.TempDir(), "w")
	text := fmt.Sprintf("[k]\nbase = 'classic'\nWeights = 'nets/k.network'\ndice = 3\n[child]\nbase = 'k'\n[far]\nbase = 'dice'\nweights = '%s'", elsewhere)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := ReadRulesFile(path)
	if err != nil {
		t.Fatal(err)
	}
	k, _ := ParseVariant(plain)
	if want := map[Variant]string{k: filepath.Join(folder, "nets", "k.network"), file.Games[2]: elsewhere}; file.Games[0] != k || !maps.Equal(file.Weights, want) {
		t.Errorf("%v, want %v", file, want)
	}
	if strings.Contains(k.Spec()+k.TOML(), "weights") {
		t.Errorf("the game carries a path: %s", k.Spec())
	}
}

func TestOnlyAFileNamesWeights(t *testing.T) {
	const spec = `k = { base = "classic", weights = "k.network" }`
	_, parsed := ParseVariant(spec)
	for _, err := range []error{parsed, CheckRules(spec)} {
		if !strings.Contains(fmt.Sprint(err), `key "weights": only a rules file`) {
			t.Error(err)
		}
	}
	for _, value := range []string{`""`, "7", `["a"]`} {
		if _, err := readRulesText(t, "[k]\nbase = 'dice'\nweights = "+value); !strings.Contains(fmt.Sprint(err), `line 3, game "k", key "weights": it must be the name of a file`) {
			t.Errorf("%s: %v", value, err)
		}
	}
}
