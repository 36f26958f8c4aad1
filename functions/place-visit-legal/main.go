// Command place-visit-legal links a place to its legal entity.
package main

import (
	"github.com/aws/aws-lambda-go/lambda"

	"tiffin/shared/place/visitor"
	"tiffin/shared/platform/boot"
	"tiffin/shared/platform/workflow"
)

func main() {
	env := boot.Load()
	lambda.Start(workflow.Task(env, visitor.Task(env, visitor.Legal())))
}
