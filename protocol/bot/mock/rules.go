package mock

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Rules is how a game's rules differ from Alea's. The mock has a move generator of
// its own, so that the bot meets neither its own rules nor its own notation.
type Rules struct {
	// LateEnPassant lets a pawn take en passant after it has moved in the same turn.
	LateEnPassant bool
	// SingleSteps takes away the double step. No server does, but it makes many of Alea's turns illegal.
	SingleSteps bool
}

const (
	startFEN  = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
	dieLetter = " pnbrqk"
)

type position struct {
	board         [64]byte // from a1; 0 for an empty square
	black         bool
	castling      string
	clock, number int
	// These are sets of squares: where to take en passant, now and in the next turn, and the pieces that have moved.
	targets, nextTargets, moved uint64
}

func squareName(sq int) string { return string([]byte{'a' + byte(sq%8), '1' + byte(sq/8)}) }
func squareOf(name string) int { return int(name[0]-'a') + 8*int(name[1]-'1') }

func parseFEN(fen string) (p position) {
	fields, sq := strings.Fields(fen), 56
	for _, c := range []byte(fields[0]) {
		switch {
		case c == '/':
			sq -= 16
		case c <= '8':
			sq += int(c - '0')
		default:
			p.board[sq] = c
			sq++
		}
	}
	p.black, p.castling = fields[1] == "b", strings.Trim(fields[2], "-")
	for i := 0; i+1 < len(fields[3]); i += 2 {
		p.targets |= 1 << squareOf(fields[3][i:])
	}
	p.clock, _ = strconv.Atoi(fields[4])
	p.number, _ = strconv.Atoi(fields[5])
	return p
}

func (p *position) dfen(dice []int) string {
	var ranks []string
	for rank := range slices.Chunk(p.board[:], 8) {
		text := string(rank)
		for n := 8; n > 0; n-- {
			text = strings.ReplaceAll(text, strings.Repeat("\x00", n), strconv.Itoa(n))
		}
		ranks = slices.Insert(ranks, 0, text)
	}
	targets, pool := "", ""
	for sq := range 64 {
		if p.targets>>sq&1 != 0 {
			targets += squareName(sq)
		}
	}
	for _, die := range slices.Sorted(slices.Values(dice)) {
		pool += string(p.own(dieLetter[die]))
	}
	side := map[bool]string{false: "w", true: "b"}[p.black]
	return strings.TrimSpace(fmt.Sprintf("%s %s %s %s %d %d %s", strings.Join(ranks, "/"), side, max(p.castling, "-"), max(targets, "-"), p.clock, p.number, pool))
}

// own returns the mover's letter for a kind.
func (p *position) own(kind byte) byte {
	if p.black {
		return kind
	}
	return kind &^ 32
}

func (p *position) holdsEnemy(sq int) bool {
	return p.board[sq] != 0 && (p.board[sq]&32 != 0) != p.black
}

func (p *position) forward() int {
	if p.black {
		return -8
	}
	return 8
}

var (
	straight   = [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonal   = [][2]int{{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}
	directions = map[byte][][2]int{
		'n': {{1, 2}, {2, 1}, {-1, 2}, {-2, 1}, {1, -2}, {2, -1}, {-1, -2}, {-2, -1}},
		'b': diagonal, 'r': straight, 'q': slices.Concat(straight, diagonal), 'k': slices.Concat(straight, diagonal),
	}
)

// moves lists what some dice, as letters, pay for.
func (p *position) moves(r Rules, dice string) (moves []string) {
	for from, piece := range p.board {
		kind := piece | 32
		if piece != p.own(kind) || strings.IndexByte(dice, kind) < 0 {
			continue
		}
		if kind == 'p' {
			moves = append(moves, p.pawnMoves(r, from)...)
		}
		for _, d := range directions[kind] {
			for file, rank := from%8+d[0], from/8+d[1]; file&^7 == 0 && rank&^7 == 0; file, rank = file+d[0], rank+d[1] {
				to := 8*rank + file
				if p.board[to] == 0 || p.holdsEnemy(to) {
					moves = append(moves, squareName(from)+squareName(to))
				}
				if p.board[to] != 0 || kind == 'n' || kind == 'k' {
					break
				}
			}
		}
		if kind == 'k' && strings.Contains(dice, "r") {
			if strings.IndexByte(p.castling, p.own('k')) >= 0 && p.board[from+1]|p.board[from+2] == 0 {
				moves = append(moves, squareName(from)+squareName(from+2))
			}
			if strings.IndexByte(p.castling, p.own('q')) >= 0 && p.board[from-1]|p.board[from-2]|p.board[from-3] == 0 {
				moves = append(moves, squareName(from)+squareName(from-2))
			}
		}
	}
	return moves
}

func (p *position) pawnMoves(r Rules, from int) (moves []string) {
	add := func(to int) {
		move := squareName(from) + squareName(to)
		if (to < 8 || to >= 56) && p.board[to]|32 != 'k' {
			moves = append(moves, move+"q", move+"r", move+"b", move+"n")
		} else {
			moves = append(moves, move)
		}
	}
	ahead := from + p.forward()
	if p.board[ahead] == 0 {
		add(ahead)
		if behind := from - p.forward(); (behind < 8 || behind >= 56) && !r.SingleSteps && p.board[ahead+p.forward()] == 0 {
			add(ahead + p.forward())
		}
	}
	for _, to := range []int{ahead - 1, ahead + 1} {
		if to < 0 || to/8 != ahead/8 {
			continue
		}
		passed := to - p.forward()
		inPassing := p.targets>>to&1 != 0 && p.board[to] == 0 && p.holdsEnemy(passed) && (r.LateEnPassant || p.moved>>from&1 == 0)
		if p.holdsEnemy(to) || inPassing {
			add(to)
		}
	}
	return moves
}

// play makes a move, and returns the dice that it costs.
func (p *position) play(move string) (cost string, tookKing bool) {
	from, to := squareOf(move), squareOf(move[2:])
	piece, victim := p.board[from], p.board[to]
	cost = string(piece | 32)
	p.board[from], p.board[to], p.moved = 0, piece, p.moved|1<<to
	p.clock++
	if victim != 0 || cost == "p" {
		p.clock = 0
	}
	switch {
	case len(move) == 5:
		p.board[to] = p.own(move[4])
	case cost == "p" && to-from == 2*p.forward():
		p.nextTargets |= 1 << (from + p.forward())
	case cost == "p" && to%8 != from%8 && victim == 0:
		p.board[to-p.forward()] = 0
	case cost == "k" && to == from+2:
		p.board[from+1], p.board[from+3], cost = p.board[from+3], 0, "kr"
	case cost == "k" && to == from-2:
		p.board[from-1], p.board[from-4], cost = p.board[from-4], 0, "kr"
	}
	if cost == "p" {
		p.nextTargets &^= 1 << (from - p.forward())
	}
	for i, sq := range [...]int{7, 4, 0, 4, 63, 60, 56, 60} {
		if from == sq || to == sq {
			p.castling = strings.Replace(p.castling, "KQkq"[i/2:i/2+1], "", 1)
		}
	}
	return cost, victim|32 == 'k'
}

func (p *position) endTurn() {
	if p.black {
		p.number++
	}
	p.black, p.targets, p.nextTargets, p.moved = !p.black, p.nextTargets, 0, 0
}

// sequence is some moves after which no other can follow.
type sequence struct {
	moves    []string
	spent    int
	tookKing bool
}

func (p position) walk(r Rules, dice string, begun sequence, found *[]sequence) {
	var moves []string
	if dice != "" && !begun.tookKing {
		moves = p.moves(r, dice)
	}
	if moves == nil && begun.moves != nil {
		*found = append(*found, begun)
	}
	for _, move := range moves {
		next, left := p, dice
		cost, tookKing := next.play(move)
		for _, die := range cost {
			left = strings.Replace(left, string(die), "", 1)
		}
		next.walk(r, left, sequence{append(slices.Clip(begun.moves), move), begun.spent + len(cost), tookKing}, found)
	}
}

// turns lists those that spend the most dice or take the king.
func (p position) turns(r Rules, dice []int) (turns []sequence) {
	p.walk(r, string([]byte{dieLetter[dice[0]], dieLetter[dice[1]], dieLetter[dice[2]]}), sequence{}, &turns)
	most := 0
	for _, turn := range turns {
		most = max(most, turn.spent)
	}
	return slices.DeleteFunc(turns, func(turn sequence) bool { return turn.spent < most && !turn.tookKing })
}

type tree map[string]tree

func treeOf(turns []sequence) tree {
	root := tree{}
	for _, turn := range turns {
		node := root
		for _, move := range turn.moves {
			if node[move] == nil {
				node[move] = tree{}
			}
			node = node[move]
		}
	}
	return root
}

// Vary gives some terms draw offers, and for two numbers in four other rules than Alea's.
func Vary(t Terms, n int) Terms {
	t.OfferDraw = 0.1
	switch n % 4 {
	case 1:
		// White's first turn can take en passant late, which games from the start seldom offer.
		t.Rules.LateEnPassant, t.Side = true, []string{"Black", "White"}[n/4%2]
		t.FEN, t.Dice = "rnbqkbnr/p1pppppp/8/1p6/P1P5/8/1P1PPPPP/RNBQKBNR w KQkq b6 0 2", [][]int{{1, 1, 2}}
	case 3:
		t.Rules.SingleSteps = true
	}
	return t
}
