// Command minimal is the benchmark's yardstick: a function that loads the SDK and makes one GetItem.
package main

import (
	"context"
	"log"
	"os"

	"github.com/aws/aws-lambda-go/events"
	"github.com/aws/aws-lambda-go/lambda"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb"
	"github.com/aws/aws-sdk-go-v2/service/dynamodb/types"
)

func main() {
	cfg, err := config.LoadDefaultConfig(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	client, key := dynamodb.NewFromConfig(cfg), &types.AttributeValueMemberS{Value: "-"}
	lambda.Start(func(ctx context.Context, _ events.APIGatewayV2HTTPRequest) (events.APIGatewayV2HTTPResponse, error) {
		_, err := client.GetItem(ctx, &dynamodb.GetItemInput{
			TableName: new(os.Getenv("PROFILES_TABLE")), Key: map[string]types.AttributeValue{"pk": key, "sk": key},
		})
		return events.APIGatewayV2HTTPResponse{StatusCode: 204}, err
	})
}
