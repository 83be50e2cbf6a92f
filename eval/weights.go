package eval

import (
	"embed"
	"encoding/json"
	"fmt"
	"sync"

	"github.com/alea-chess/alea/movegen"
)

//go:embed weights
var builtinFiles embed.FS

const (
	classicalFormat  = "alea-classical"
	classicalVersion = 1
)

// termGroups names the runs of terms in a weights file.
var termGroups = []struct {
	name       string
	start, end int
}{
	{"tempo", termTempo, termMaterial},
	{"material", termMaterial, termPlacement},
	{"placement", termPlacement, termRetracted},
	{"retracted", termRetracted, termMobility},
	{"mobility", termMobility, termKingZone},
	{"king_zone", termKingZone, termKingRoom},
	{"king_room", termKingRoom, termChecks},
	{"checks", termChecks, termThreats},
	{"threats", termThreats, termCount},
}

type classicalFile struct {
	Format  string             `json:"format"`
	Version int                `json:"version"`
	Variant string             `json:"variant"`
	Terms   map[string][]int16 `json:"terms"`
}

func parseClassical(data []byte, v movegen.Variant) (*classical, error) {
	var file classicalFile
	if err := json.Unmarshal(data, &file); err != nil {
		return nil, err
	}
	if file.Format != classicalFormat || file.Version != classicalVersion || file.Variant != v.String() {
		return nil, fmt.Errorf("the weights are %q version %d for %q", file.Format, file.Version, file.Variant)
	}
	var all [termSpace]int16
	for _, group := range termGroups {
		weights := file.Terms[group.name]
		if len(weights) != group.end-group.start {
			return nil, fmt.Errorf("%q has %d weights, not %d", group.name, len(weights), group.end-group.start)
		}
		copy(all[group.start:], weights)
	}
	return newClassical(&all), nil
}

// builtins loads each variant's weights when they are first needed, to keep start-up short.
var builtins = func() (loaders []func() *classical) {
	for _, v := range movegen.Variants() {
		loaders = append(loaders, sync.OnceValue(func() *classical {
			data, err := builtinFiles.ReadFile("weights/" + v.String() + ".json")
			if err != nil {
				panic(err)
			}
			c, err := parseClassical(data, v)
			if err != nil {
				panic(err)
			}
			return c
		}))
	}
	return loaders
}()

func builtinClassical(v movegen.Variant) *classical { return builtins[v]() }
