package feed

import (
	"cmp"
	"sync"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// Wording is a text in each language. It may use .Name, .Count and .Level, and
// .Count chooses the plural form. Russian uses the present tense, which has no gender.
type Wording struct{ English, Russian Phrase }

// Phrase is a text in each plural form that it needs. Other stands in for the rest.
type Phrase struct{ One, Few, Many, Other string }

// The texts that belong to no type.
var (
	pushTitle = Wording{Phrase{Other: "Your friends"}, Phrase{Other: "Ваши друзья"}}
	nameless  = Wording{Phrase{Other: "A courier"}, Phrase{Other: "Курьер"}}
	digest    = Wording{
		Phrase{One: "{{.Count}} update in your feed", Other: "{{.Count}} updates in your feed"},
		Phrase{One: "{{.Count}} новость в вашей ленте", Few: "{{.Count}} новости в вашей ленте", Many: "{{.Count}} новостей в вашей ленте"},
	}
)

// Text is a notice in the reader's language. actor is the actor's name, if they have one.
func (n Notice) Text(locale, actor string) string {
	values := values{Name: cmp.Or(actor, nameless.say(locale, values{})), Count: n.Data.Count}
	if n.Data.Level != nil {
		values.Level = *n.Data.Level
	}
	return registry[n.Type].Wording.say(locale, values)
}

// PushTitle is the title of every push.
func PushTitle(locale string) string { return pushTitle.say(locale, values{}) }

// DigestText stands for several notices that waited through quiet hours.
func DigestText(locale string, count int) string { return digest.say(locale, values{Count: count}) }

type values struct {
	Name         string
	Count, Level int
}

var bundles sync.Map // Wording → *i18n.Bundle, which keeps its parsed templates

func (w Wording) say(locale string, v values) string {
	bundle, ok := bundles.Load(w)
	if !ok {
		fresh := i18n.NewBundle(language.English)
		fresh.MustAddMessages(language.English, w.English.message())
		fresh.MustAddMessages(language.Russian, w.Russian.message())
		bundle, _ = bundles.LoadOrStore(w, fresh)
	}
	return i18n.NewLocalizer(bundle.(*i18n.Bundle), locale).MustLocalize(&i18n.LocalizeConfig{MessageID: "text", TemplateData: v, PluralCount: v.Count})
}

func (p Phrase) message() *i18n.Message {
	other := cmp.Or(p.Other, p.Many)
	return &i18n.Message{ID: "text", One: cmp.Or(p.One, other), Few: cmp.Or(p.Few, other), Many: cmp.Or(p.Many, other), Other: other}
}
