package hours

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"tiffin/shared/place/field"
	"tiffin/shared/platform/problem"
)

// MaxLength is the longest schedule, in characters.
const MaxLength = 2_000

const fullDay = 24 * time.Hour

// Parse reads opening hours, and names the first fault of each rule.
func Parse(text string) (schedule Schedule, faults, warnings problem.Faults) {
	if text = field.Required(&faults, "", "The schedule", text, MaxLength); len(faults) > 0 {
		return Schedule{}, faults, nil
	}
	p := parser{tokens: tokenize(text)}
	for p.peek(0).kind != end {
		if p.take(";") {
			continue
		}
		if refused := p.group(); refused != nil {
			faults.Add("", refused.code, "%s", refused.message)
			for p.peek(0).kind != end && !p.take(";") {
				p.next()
			}
		}
	}
	switch {
	case len(faults) > 0:
	case len(p.rules) == 0:
		faults.Add("", "bad_hours", "There are no hours for ordinary days. Write them like Mo-Fr 10:00-22:00.")
	default:
		if !slices.ContainsFunc(p.rules, func(r rule) bool { return len(r.spans) > 0 }) {
			p.warn("never_open", "By these hours the place is never open, so it will take no orders.")
		}
		schedule = Schedule{text, p.rules}
	}
	return schedule, faults, p.warnings
}

// parser reads this grammar, in any letter case:
//
//	schedule = group { ";" group }
//	group    = rule { "," rule }
//	rule     = [ dates [":"] ] [ weekdays [":"] ] ( spans ["open"] | "24/7" | "open" | "off" | "closed" )
//	dates    = date [ "-" date ] { "," date [ "-" date ] }
//	date     = month [ day ] | day
//	weekdays = ( weekday [ "-" weekday ] | "PH" ) { "," ... }
//	spans    = clock "-" clock { "," clock "-" clock }
type parser struct {
	tokens   []token
	position int
	rules    []rule
	warnings problem.Faults
}

type refusal struct{ code, message string }

func refuse(format string, args ...any) *refusal {
	return &refusal{"bad_hours", fmt.Sprintf(format, args...)}
}

func (p *parser) peek(ahead int) token {
	if i := p.position + ahead; i < len(p.tokens) {
		return p.tokens[i]
	}
	return token{kind: end}
}

func (p *parser) next() token {
	t := p.peek(0)
	p.position++
	return t
}

// take skips the next token if it is one of those given.
func (p *parser) take(keys ...string) bool {
	found := slices.Contains(keys, p.peek(0).key)
	if found {
		p.position++
	}
	return found
}

// more skips a comma if what follows it goes on with the same list.
func (p *parser) more(member func(token) bool) bool { return member(p.peek(1)) && p.take(",") }

func (p *parser) warn(code, message string) {
	if !slices.ContainsFunc(p.warnings, func(f problem.Fault) bool { return f.Message == message }) {
		p.warnings.Add("", code, "%s", message)
	}
}

// expected refuses the rule at the next token. If the rest of the rule uses
// notation that is left out, that is the likelier cause, and is named instead.
func (p *parser) expected(what string) *refusal {
	var rest []string
	for i := 0; p.peek(i).kind != end && p.peek(i).key != ";"; i++ {
		if message := p.peek(i).unsupported(); message != "" {
			return &refusal{"unsupported_hours", message}
		}
		rest = append(rest, p.peek(i).text)
	}
	switch {
	case len(rest) == 0:
		return refuse("After %q there should be %s.", p.peek(-1).text, what)
	case len(rest) > 1 && p.peek(0).kind == number:
		return refuse("At %.30q there should be %s.", strings.Join(rest, ""), what) // a mistyped time
	default:
		return refuse("At %.30q there should be %s.", rest[0], what)
	}
}

func (p *parser) group() *refusal {
	for adds := false; ; adds = true {
		if refused := p.rule(adds); refused != nil {
			return refused
		}
		comma := p.take(",")
		if p.peek(0).kind == end || p.take(";") {
			return nil
		}
		if !comma {
			return p.expected("a semicolon, and then the next rule")
		}
	}
}

func (p *parser) rule(adds bool) (refused *refusal) {
	r := rule{adds: adds}
	if p.peek(0).kind == month {
		if r.dates, refused = p.dates(); refused != nil {
			return refused
		}
		p.take(":")
	}
	onlyHolidays := false
	if startsWeekdays(p.peek(0)) {
		if r.weekdays, refused = p.weekdays(); refused != nil {
			return refused
		}
		onlyHolidays = len(r.weekdays) == 0
		p.take(":")
	}
	if r.spans, refused = p.hours(); refused != nil || onlyHolidays {
		return refused
	}
	if !r.namesDays() && len(p.rules) > 0 {
		// Programs disagree on whether such a rule is for every day or for the other days.
		if slices.ContainsFunc(p.rules, rule.namesDays) {
			return &refusal{"unsupported_hours", "A rule without days, after one with days, could mean every day or the other days. Name its days."}
		}
		if !adds {
			p.warn("rule_replaced", "A rule without days replaces all before it. For two spans in one day, write 10:00-14:00,16:00-22:00.")
		}
	}
	p.rules = append(p.rules, r)
	return nil
}

func (p *parser) dates() (ranges []dateRange, refused *refusal) {
	var last date
	continues := func(t token) bool { return t.kind == month || t.kind == number && last.day > 0 }
	for ok := true; ok; ok = p.more(continues) {
		first, refused := p.date(last)
		if refused != nil {
			return nil, refused
		}
		if last = first; p.take("-") {
			sameMonth := p.peek(0).kind == number
			if last, refused = p.date(first); refused != nil {
				return nil, refused
			}
			if sameMonth && first.after(last) {
				return nil, refuse("The dates %.3s %d-%d run backwards. Name both months, as in Dec 30-Jan 02.", first.month, first.day, last.day)
			}
		}
		whole := dateRange{date{first.month, max(first.day, 1)}, last}
		if last.day == 0 {
			whole.last.day = 31
		}
		ranges = append(ranges, whole)
	}
	return ranges, nil
}

// date reads a month, whose day is then 0, or a month and a day, or a day in
// the month of the previous date.
func (p *parser) date(previous date) (date, *refusal) {
	d := date{month: previous.month}
	if p.peek(0).kind == month {
		d.month = time.Month(p.next().value)
		if p.peek(0).kind != number {
			return d, nil
		}
	} else if p.peek(0).kind != number || previous.day == 0 {
		return d, p.expected("a month, as in Jun-Aug")
	}
	const leapYear = 2000
	if d.day = p.peek(0).value; d.day < 1 || d.day > time.Date(leapYear, d.month+1, 0, 0, 0, 0, 0, time.UTC).Day() {
		return d, p.expected("a day that " + d.month.String() + " has")
	}
	p.next()
	return d, nil
}

func startsWeekdays(t token) bool { return t.kind == weekday || t.key == "ph" }

func (p *parser) weekdays() (days []time.Weekday, refused *refusal) {
	for ok := true; ok; ok = p.more(startsWeekdays) {
		if p.take("ph") {
			p.warn("holidays_ignored", "Public holidays (PH) are treated as ordinary days. Give their dates instead, such as Jan 01 off.")
			continue
		}
		day := time.Weekday(p.next().value)
		last := day
		if p.take("-") {
			if p.peek(0).kind != weekday {
				return nil, p.expected("a day: Mo, Tu, We, Th, Fr, Sa or Su")
			}
			last = time.Weekday(p.next().value)
		}
		for ; day != last; day = (day + 1) % 7 {
			days = append(days, day)
		}
		days = append(days, last)
	}
	return days, nil
}

// hours reads what a rule says of its days. No spans means closed.
func (p *parser) hours() (spans []span, refused *refusal) {
	switch {
	case p.take("off", "closed"):
		return nil, nil
	case p.take("24/7", "open"):
		spans = []span{{0, fullDay}}
	case p.peek(0).kind != clock:
		return nil, p.expected("days and hours written like Mo-Fr 10:00-22:00, or Su off")
	default:
		for ok := true; ok; ok = p.more(func(t token) bool { return t.kind == clock }) {
			s, refused := p.span()
			if refused != nil {
				return nil, refused
			}
			spans = append(spans, s)
		}
	}
	if p.take("off", "closed") {
		return nil, &refusal{"unsupported_hours", "Hours marked off are not supported. Give the open hours around the break, such as 10:00-13:00,14:00-22:00."}
	}
	p.take("open")
	return spans, nil
}

func (p *parser) span() (span, *refusal) {
	opens := p.next()
	if !p.take("-") || p.peek(0).kind != clock {
		return span{}, p.expected("a closing time, as in 10:00-22:00")
	}
	closes := p.next()
	sinceMidnight := func(t token) time.Duration {
		return time.Duration(t.value/100)*time.Hour + time.Duration(t.value%100)*time.Minute
	}
	s := span{sinceMidnight(opens), sinceMidnight(closes)}
	switch {
	case s.from >= fullDay:
		return s, refuse("%s is not an opening time. A day runs from 00:00 to 23:59.", opens.text)
	case s.to-s.from > fullDay:
		return s, refuse("%s-%s is longer than a day. Give each day its own hours.", opens.text, closes.text)
	case s.to == s.from:
		p.warn("all_day", opens.text+"-"+closes.text+" is read as open for 24 hours. For a closed day, write off.")
	}
	if s.to <= s.from {
		s.to += fullDay
	}
	return s, nil
}
