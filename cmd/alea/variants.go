package main

import (
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

func variantList() string {
	return strings.Join(movegen.VariantIDs(movegen.Variants()), ", ")
}

// parseVariants reads the values of a --variant flag, in which "all" stands for every one.
func parseVariants(ids []string) ([]movegen.Variant, error) {
	var variants []movegen.Variant
	for _, id := range ids {
		if strings.EqualFold(id, "all") {
			return movegen.Variants(), nil
		}
		v, err := movegen.ParseVariant(id)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(variants, v) {
			variants = append(variants, v)
		}
	}
	return variants, nil
}
