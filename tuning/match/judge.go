package match

import "github.com/alea-chess/alea/movegen"

// judgeDepth is as deep as a game allows at about a millisecond a roll.
func judgeDepth(v movegen.Variant) int {
	rules := v.Rules()
	switch {
	case rules.Family == movegen.Spending: // a turn of several moves
		return 1
	case rules.Family == movegen.OneMove && rules.Dice == 1 && !rules.Reroll:
		return 3
	default:
		return 2
	}
}

const judgeHashMiB = 2
