package pgn

import (
	"fmt"
	"io"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// maxNesting bounds variations within variations.
const maxNesting = 1000

type tokenType uint8

const (
	endOfInput  tokenType = iota
	tagToken              // text is the name
	numberToken           // of a turn; dots alone have the number 0
	wordToken
	rollToken  // value is the faces
	glyphToken // number is the glyph
	commentToken
	resultToken
	openToken
	closeToken
	faultToken    // text says what is wrong
	strayFENToken // a position where a title may stand

	// nest makes these from comments and parentheses.
	remarkToken    // a comment without commands
	noteToken      // an engine's; text is its name
	variationToken // inner is what it holds, and number its place in the text
)

type token struct {
	kind        tokenType
	text, value string
	number      int
	line, depth int // depth is the number of parentheses around it
	inner       []token
	parsed      *notation  // of a word, once it is needed
	doubt       *GameError // about the encoding of its lines

	glued      bool // no blank stands before it
	beginsLine bool
	afterGap   bool // an empty line stands before it
}

func (t *token) notation() *notation {
	if t.parsed == nil {
		t.parsed = new(parseNotation(t.text))
	}
	return t.parsed
}

// isBare reports whether a number has no dot.
func (t *token) isBare() bool { return strings.Trim(t.text, "0123456789") == "" }

// isBlacks reports whether a number has the dots of a turn of Black's.
func (t *token) isBlacks() bool {
	return strings.Count(t.text, ".") > 1 || strings.Contains(t.text, "…")
}

// lexer splits PGN into tokens.
type lexer struct {
	lineReader
	fresh    bool // nothing of the line has been taken
	spaced   bool // since the last token
	afterGap bool
	nesting  int
	returned []token // to be given again, the last first
}

func newLexer(r io.Reader) *lexer { return &lexer{lineReader: newLineReader(r)} }

var (
	tagPattern = regexp.MustCompile(`^\[\s*(\w+)[\s\xa0]*"((?:[^"\\]|\\.)*)"\s*\]`)
	// Many programs leave quotes and backslashes in a value unescaped, and word processors curl the quotes.
	looseTagPattern = regexp.MustCompile(`^\[\s*(\w+)[\s\xa0]*["“](.*)["”]\s*\]\s*$`)
	tagStart        = regexp.MustCompile(`^\[\s*\w+[\s\xa0]*["“]`)
	tagEnd          = regexp.MustCompile(`\w\s*"[^"]*"\]`)
	brokenTagStart  = regexp.MustCompile(`^\[\s*[^\d\s\]%]{3}[^\]]`)
	gameStart       = regexp.MustCompile(`^\[Event "[^}]*"\]\s*$`)
	tagUnescapes    = strings.NewReplacer(`\\`, `\`, `\"`, `"`)

	numberPattern = regexp.MustCompile(`^(\d+\s?)?[.…]+(\s*[.…]+)*`)
	datePattern   = regexp.MustCompile(`^\d+\.\s?\d+\.\s?\d{2}`)
	// A roll in brackets or parentheses is up to three faces, or the file of an eight-sided die.
	rollPattern     = regexp.MustCompile(`^[(\[]\s*((?:[1-8PNBRQKpnbrqk♔-♟⚀-⚅][\x{fe0e}\x{fe0f}]?[\s,+-]{0,3}){1,3}|[a-h]\s*)[)\]]`)
	bareRollPattern = regexp.MustCompile(`^([PNBRQK]{2,3}):?$`)
)

// advance takes the next line, and reports whether there is one.
func (l *lexer) advance() bool {
	if !l.nextLine() {
		return false
	}
	l.fresh, l.spaced = true, true
	if isFence(l.rest) || strings.HasPrefix(l.rest, "%") {
		l.rest = ""
	}
	l.rest = strings.TrimLeftFunc(l.rest, isBlank)
	l.afterGap = l.afterGap || l.rest == ""
	return true
}

// lineGoesOn skips blanks, and reports whether the line has more.
func (l *lexer) lineGoesOn() bool {
	rest := strings.TrimLeftFunc(l.rest, isBlank)
	l.rest, l.spaced = rest, l.spaced || len(rest) < len(l.rest)
	return rest != ""
}

// skipBlanks moves to the next thing to read, and reports whether there is one.
func (l *lexer) skipBlanks() bool {
	for !l.lineGoesOn() {
		if !l.advance() {
			return false
		}
	}
	return true
}

func endsWord(rest string) bool {
	r, size := utf8.DecodeRuneInString(rest)
	return size == 0 || isWordEnd(r)
}

func isWordEnd(r rune) bool { return isBlank(r) || strings.ContainsRune("{}()[;$#", r) }

func firstWord(text string) string {
	if end := strings.IndexFunc(text, isWordEnd); end >= 0 {
		return text[:end]
	}
	return text
}

// leadingRoll returns the roll in brackets or parentheses that a text begins with, and its faces.
func leadingRoll(text string) (roll, faces string) {
	parts := rollPattern.FindStringSubmatch(text)
	if parts == nil || (text[0] == '(' && looksLikeStep(strings.TrimSpace(parts[1]))) { // (Nb3) is a variation
		return "", ""
	}
	return parts[0], strings.TrimSpace(parts[1])
}

// leadingDigits returns the digits of a move number that a text begins with.
func leadingDigits(text string) string {
	if strings.HasPrefix(text, "0") { // as castling and a pass may
		return ""
	}
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

// beginsMovetext reports whether a line begins as the moves of a game do, and not as a title.
func beginsMovetext(text string) bool {
	if _, length := leadingResult(text); length > 0 || numberPattern.MatchString(text) {
		return !datePattern.MatchString(text)
	}
	if digits := leadingDigits(text); digits != "" {
		text = strings.TrimLeft(text[len(digits):], " \t):")
	}
	roll, _ := leadingRoll(text)
	return roll != "" || strings.HasPrefix(text, "{") || looksLikeStep(firstWord(text))
}

func beginsGame(text string) bool { return strings.HasPrefix(text, "[") || beginsMovetext(text) }

// nextAfterTitles is next, but skips lines that begin with no part of a game.
func (l *lexer) nextAfterTitles() token {
	for len(l.returned) == 0 && l.skipBlanks() && l.fresh && !beginsGame(l.rest) {
		title := l.rest
		l.rest = ""
		if tagEnd.MatchString(title) { // a damaged tag, which may be the one that names the rules
			return token{kind: tagToken, value: title, line: l.line}
		}
		if holdsBoard(title) {
			return token{kind: strayFENToken, line: l.line}
		}
	}
	return l.next()
}

// afterword returns a comment on the game whose result was the last token. It reads
// no further than an empty line, so that a game in a stream need not wait for the next.
func (l *lexer) afterword() (t token, ok bool) {
	sameLine := l.lineGoesOn()
	if len(l.returned) > 0 || (!sameLine && !l.advance()) || l.rest == "" || historyStart.MatchString(l.rest) {
		return t, false
	}
	if l.rest[0] != '{' && l.rest[0] != ';' {
		if !sameLine || beginsGame(l.rest) {
			return t, false
		}
		t, l.rest = token{kind: remarkToken, text: l.rest, line: l.line, doubt: l.doubtSince(l.line)}, ""
		return t, true
	}
	t = l.next()
	if t.kind != commentToken || playsStep(t.text) || (!sameLine && l.lineGoesOn()) {
		l.unread(t)
		return t, false
	}
	return t, true
}

// unread has next give some tokens again, in their order.
func (l *lexer) unread(tokens ...token) {
	for i := len(tokens) - 1; i >= 0; i-- {
		l.returned = append(l.returned, tokens[i])
	}
}

func (l *lexer) next() token {
	if last := len(l.returned) - 1; last >= 0 {
		t := l.returned[last]
		l.returned = l.returned[:last]
		return t
	}
	for l.skipBlanks() {
		if l.nesting > 0 && l.fresh && looseTagPattern.MatchString(l.rest) {
			break
		}
		t := token{line: l.line, depth: l.nesting, glued: !l.spaced, beginsLine: l.fresh, afterGap: l.afterGap}
		l.fresh, l.spaced, l.afterGap = false, false, false
		l.take(&t)
		t.doubt = l.doubtSince(t.line)
		if t.kind != endOfInput {
			return t
		}
	}
	if l.nesting > 0 {
		l.nesting = 0
		return token{kind: faultToken, text: "a variation is not closed", line: l.line}
	}
	return token{line: l.line}
}

// cut makes a token of the next bytes.
func (l *lexer) cut(t *token, kind tokenType, length int) {
	t.kind, t.text, l.rest = kind, l.rest[:length], l.rest[length:]
}

// take consumes what comes next. It gives the token no kind if that says nothing.
func (l *lexer) take(t *token) {
	first := l.rest[0]
	if first == '(' || first == '[' {
		if roll, faces := leadingRoll(l.rest); roll != "" {
			l.cut(t, rollToken, len(roll))
			t.value = faces
			return
		}
	}
	switch {
	case first == '[':
		l.takeTag(t)
	case first == '{':
		l.takeComment(t)
	case first == ';':
		t.kind, t.text, l.rest = commentToken, l.rest[1:], ""
	case first == '(':
		l.cut(t, openToken, 1)
		l.nesting++
		if l.nesting > maxNesting {
			t.kind, t.text = faultToken, fmt.Sprintf("variations are nested more than %d deep", maxNesting)
		}
	case first == ')' && l.nesting > 0:
		l.cut(t, closeToken, 1)
		l.nesting--
	case first == ')' || first == '}':
		t.kind, t.text, l.rest = faultToken, fmt.Sprintf("%q closes nothing", first), l.rest[1:]
	case first == '$':
		l.cut(t, glyphToken, len(l.rest)-len(strings.TrimLeft(l.rest[1:], "0123456789")))
		t.number, _ = strconv.Atoi(t.text[1:]) // too long a number gives the highest
	case !l.takeNumber(t) && !l.takeMark(t):
		l.takeWord(t)
	}
}

// takeNumber takes a result or the number of a turn, if one comes next.
func (l *lexer) takeNumber(t *token) bool {
	if _, length := leadingResult(l.rest); length > 0 {
		l.cut(t, resultToken, length)
		return true
	}
	digits := leadingDigits(l.rest)
	rest, length := l.rest[len(digits):], len(numberPattern.FindString(l.rest))
	switch {
	case length > 0:
	case digits == "":
		return false
	case strings.HasPrefix(rest, ":") || (strings.HasPrefix(rest, ")") && l.nesting == 0):
		length = len(digits) + 1
	case endsWord(rest) || looksLikeStep(firstWord(rest)):
		length = len(digits)
	default:
		return false
	}
	l.cut(t, numberToken, length)
	t.number, _ = strconv.Atoi(digits) // none gives 0, and too many the highest
	return true
}

func (l *lexer) takeMark(t *token) bool {
	for _, mark := range marks {
		if strings.HasPrefix(l.rest, mark.sign) {
			l.cut(t, glyphToken, len(mark.sign))
			t.number = mark.glyph
			if mark.glyph == 0 {
				t.kind = endOfInput
			}
			return true
		}
	}
	return false
}

func (l *lexer) takeWord(t *token) {
	word := firstWord(l.rest)
	if move := strings.TrimRight(word, markRunes); move != "" {
		word = move
	} else if strings.HasPrefix(word, "--") && !strings.HasPrefix(word, "---") {
		word = "--"
	}
	l.cut(t, wordToken, len(word))
	name, faces, _ := strings.Cut(word, ":")
	switch {
	case strings.EqualFold(name, "roll") && faces != "":
		t.kind, t.value = rollToken, faces
	case bareRollPattern.MatchString(word):
		t.kind, t.value = rollToken, name
	case word == "TN":
		t.kind, t.number = glyphToken, noveltyGlyph
	case word == "e.p." || word == "ep":
		t.kind = endOfInput
	}
}

func (l *lexer) takeTag(t *token) {
	parts := tagPattern.FindStringSubmatch(l.rest)
	if parts == nil && tagStart.MatchString(l.rest) {
		parts = looseTagPattern.FindStringSubmatch(l.rest)
	}
	switch {
	case parts != nil:
		t.kind, t.text, t.value, l.rest = tagToken, parts[1], tagUnescapes.Replace(parts[2]), l.rest[len(parts[0]):]
	case tagStart.MatchString(l.rest) || (t.beginsLine && brokenTagStart.MatchString(l.rest)):
		// A tag without a name, so that the fault stays with the game whose tags these are.
		t.kind, t.value, l.rest = tagToken, l.rest, ""
	default: // such as a mistyped roll, which must not begin another game
		l.cut(t, wordToken, 1+len(firstWord(l.rest[1:])))
	}
}

func (l *lexer) takeComment(t *token) {
	var text strings.Builder
	for l.rest = l.rest[1:]; ; {
		part, rest, closed := strings.Cut(l.rest, "}")
		if text.Len() <= maxGameBytes { // beyond which the game is refused
			text.WriteString(part + " ")
		}
		if closed {
			t.kind, t.text, l.rest = commentToken, text.String(), rest
			return
		}
		if !l.nextLine() || gameStart.MatchString(l.rest) {
			t.kind, t.text, l.fresh = faultToken, "a comment is not closed", true
			return
		}
	}
}
