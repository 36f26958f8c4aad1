// Package mail sends plain-text mail through SES.
package mail

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sesv2"
	"github.com/aws/aws-sdk-go-v2/service/sesv2/types"

	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/problem"
)

// Letter is the body of an outbox intent to send mail.
type Letter struct {
	To      string `json:"to"`
	Subject string `json:"subject"`
	Text    string `json:"text"`
}

// Sender sends from one address.
type Sender struct {
	client *sesv2.Client
	from   string
}

// New returns the sender whose address is in a template variable. With that
// empty, mail is off and letters are dropped.
func New(env boot.Env, variable string) Sender {
	return Sender{sesv2.NewFromConfig(env.AWS), env.Var(variable)}
}

// Deliver sends the [Letter] in body. It is an outbox effect. SES has no
// idempotency key, so a repeat sends the letter again.
func (s Sender) Deliver(ctx context.Context, body []byte) error {
	if s.from == "" {
		return nil
	}
	var letter Letter
	if err := json.Unmarshal(body, &letter); err != nil {
		return fmt.Errorf("decode letter: %w", err)
	}
	_, err := s.client.SendEmail(ctx, &sesv2.SendEmailInput{
		FromEmailAddress: &s.from,
		Destination:      &types.Destination{ToAddresses: []string{letter.To}},
		Content: &types.EmailContent{Simple: &types.Message{
			Subject: content(letter.Subject),
			Body:    &types.Body{Text: content(letter.Text)},
		}},
	})
	_, rejected := errors.AsType[*types.MessageRejected](err)
	_, malformed := errors.AsType[*types.BadRequestException](err)
	if rejected || malformed {
		// SES quotes the address in its error, which must not reach a log.
		return problem.New(problem.Invalid, "mail_rejected", "SES will not send this letter.")
	}
	return err
}

func content(text string) *types.Content {
	return &types.Content{Data: &text, Charset: aws.String("UTF-8")}
}
