package feed

import (
	"cmp"
	"strconv"
	"strings"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/language"

	"tiffin/shared/courier/profile"
)

// Wording is a text in each language. It may use {name}, {count} and {level}, and the
// count chooses the plural form. Russian uses the present tense, which has no gender.
//
// It is no text/template, whose reflection makes the linker keep every exported
// method of the AWS SDK, and so adds megabytes to a function.
type Wording struct{ English, Russian Phrase }

// Phrase is a text in each of CLDR's plural forms that it needs: One and Other in English,
// and One, Few and Many in Russian. Other stands in for a form that is left out.
type Phrase struct{ One, Few, Many, Other string }

// The texts that belong to no type.
var (
	pushTitle = Wording{Phrase{Other: "Your friends"}, Phrase{Other: "Ваши друзья"}}
	nameless  = Wording{Phrase{Other: "A courier"}, Phrase{Other: "Курьер"}}
	digest    = Wording{
		Phrase{One: "{count} update in your feed", Other: "{count} updates in your feed"},
		Phrase{One: "{count} новость в вашей ленте", Few: "{count} новости в вашей ленте", Many: "{count} новостей в вашей ленте"},
	}
)

// Text is a notice in the reader's language. actor is the actor's name, if they have one.
func (n Notice) Text(locale, actor string) string {
	v := values{name: cmp.Or(actor, nameless.say(locale, values{})), count: n.Data.Count}
	if n.Data.Level != nil {
		v.level = *n.Data.Level
	}
	return registry[n.Type].Wording.say(locale, v)
}

// PushTitle is the title of every push.
func PushTitle(locale string) string { return pushTitle.say(locale, values{}) }

// DigestText stands for several notices that waited through quiet hours.
func DigestText(locale string, count int) string { return digest.say(locale, values{count: count}) }

type values struct {
	name         string
	count, level int
}

func (w Wording) say(locale string, v values) string {
	phrase, tag := w.English, language.English
	if locale == profile.Russian {
		phrase, tag = w.Russian, language.Russian
	}
	// One pass, so a name that looks like a placeholder stays as it is.
	fill := strings.NewReplacer("{name}", v.name, "{count}", strconv.Itoa(v.count), "{level}", strconv.Itoa(v.level))
	return fill.Replace(phrase.form(tag, v.count))
}

func (p Phrase) form(tag language.Tag, count int) string {
	switch plural.Cardinal.MatchPlural(tag, count, 0, 0, 0, 0) { // the zeros say that it has no fraction
	case plural.One:
		return cmp.Or(p.One, p.Other)
	case plural.Few:
		return cmp.Or(p.Few, p.Other)
	case plural.Many:
		return cmp.Or(p.Many, p.Other)
	default:
		return p.Other
	}
}
