// Package topic publishes to SNS.
package topic

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/sns"
	"github.com/aws/aws-sdk-go-v2/service/sns/types"

	"tiffin/shared/platform/boot"
)

// Message is one publication. The body of an outbox intent is a list of them.
type Message struct {
	Body       json.RawMessage   `json:"body"`
	Attributes map[string]string `json:"attributes"` // for subscribers' filters; none may be empty
}

// Topic is the publishing end of a standard topic.
type Topic struct {
	client *sns.Client
	arn    string
}

// New returns the topic whose ARN is in a template variable.
func New(env boot.Env, variable string) Topic {
	return Topic{sns.NewFromConfig(env.AWS), env.Var(variable)}
}

// Deliver publishes each [Message] in body, in order. It is an outbox effect.
func (t Topic) Deliver(ctx context.Context, body []byte) error {
	var messages []Message
	if err := json.Unmarshal(body, &messages); err != nil {
		return fmt.Errorf("decode messages: %w", err)
	}
	for _, message := range messages {
		attributes := make(map[string]types.MessageAttributeValue, len(message.Attributes))
		for name, value := range message.Attributes {
			attributes[name] = types.MessageAttributeValue{DataType: aws.String("String"), StringValue: &value}
		}
		in := &sns.PublishInput{TopicArn: &t.arn, Message: aws.String(string(message.Body)), MessageAttributes: attributes}
		if _, err := t.client.Publish(ctx, in); err != nil {
			return err
		}
	}
	return nil
}
