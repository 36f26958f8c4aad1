package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/credentials"

	"tiffin/infra/client"
	"tiffin/infra/deadletter"
)

type dlqCommand struct {
	List    dlqListCommand    `cmd:"" help:"Count the dead letters of each queue, or show those of one."`
	Redrive dlqRedriveCommand `cmd:"" help:"Move a queue's dead letters back to it."`
}

// stackFlags is how a command finds a stack's AWS resources.
type stackFlags struct {
	apiFlags
	Stack string `env:"TIFFIN_STACK" placeholder:"NAME" help:"A deployed stack, reached with your AWS credentials and region. By default, the local one at --api."`
}

func (f stackFlags) deadLetters(ctx context.Context) ([]deadletter.Queue, error) {
	if f.Stack != "" {
		settings, err := config.LoadDefaultConfig(ctx)
		if err != nil {
			return nil, err
		}
		return deadletter.Queues(ctx, settings, f.Stack)
	}
	api, err := client.New(f.API, "")
	if !api.Local() {
		return nil, cmp.Or(err, errors.New("name the deployed stack with --stack"))
	}
	var stack struct {
		Name, Endpoint, Region string
		Key                    string `json:"access_key_id"`
		Secret                 string `json:"secret_access_key"`
	}
	if err := api.Call(ctx, http.MethodGet, "/_local/stack", nil, &stack); err != nil {
		return nil, fmt.Errorf("no local stack at %s; for a deployed one, use --stack\n%w", api.URL, err)
	}
	return deadletter.Queues(ctx, aws.Config{
		Region: stack.Region, BaseEndpoint: &stack.Endpoint, Credentials: credentials.NewStaticCredentialsProvider(stack.Key, stack.Secret, ""),
	}, stack.Name)
}

func (f stackFlags) deadLettersOf(ctx context.Context, name string) (deadletter.Queue, error) {
	queues, err := f.deadLetters(ctx)
	var names []string
	for _, queue := range queues {
		if queue.Name == name {
			return queue, nil
		}
		names = append(names, queue.Name)
	}
	return deadletter.Queue{}, cmp.Or(err, fmt.Errorf("there is no queue %q; there are %s", name, strings.Join(names, ", ")))
}

type dlqListCommand struct {
	stackFlags
	Queue string `arg:"" optional:"" help:"A queue whose letters to show, such as feed."`
	Limit uint   `default:"20" help:"How many letters to show. 0 shows all."`
}

func (c *dlqListCommand) Run(ctx context.Context, out *terminal) error {
	if c.Queue == "" {
		queues, err := c.deadLetters(ctx)
		if err != nil {
			return err
		}
		rows := [][]any{{"QUEUE", "DEAD LETTERS"}}
		for _, queue := range queues {
			rows = append(rows, []any{queue.Name, queue.Count})
		}
		out.table(rows)
		return nil
	}
	queue, err := c.deadLettersOf(ctx, c.Queue)
	if err != nil {
		return err
	}
	letters, err := queue.Peek(ctx, cmp.Or(int(c.Limit), queue.Count))
	if err != nil {
		return err
	}
	for _, letter := range letters {
		out.line("%s  %s  %s", letter.Sent.Format(time.RFC3339), letter.ID, letter.Body)
	}
	out.line("Showing %d of %d.", len(letters), max(queue.Count, len(letters)))
	return nil
}

type dlqRedriveCommand struct {
	stackFlags
	Queue string `arg:"" help:"The queue, such as feed."`
}

func (c *dlqRedriveCommand) Run(ctx context.Context, out *terminal) error {
	queue, err := c.deadLettersOf(ctx, c.Queue)
	if err != nil {
		return err
	}
	moved, err := queue.Redrive(ctx)
	if err == nil || moved > 0 {
		out.line("Moved %d back to %s.", moved, queue.Name)
	}
	if err == nil && moved < queue.Count {
		out.line("%d more were counted. Somebody may be reading them; try again in a minute.", queue.Count-moved)
	}
	return err
}
