  # The benchmark adds these to the template's resources.
  MinimalFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      CodeUri: functions/minimal/
      Policies:
        - Statement:
            - {Effect: Allow, Action: 'dynamodb:GetItem', Resource: !GetAtt ProfilesTable.Arn}
      Events:
        Get:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/minimal
            Auth: {AuthorizationScopes: [courier]}

  BaselineTable:
    Type: AWS::DynamoDB::Table
    Properties:
      BillingMode: PAY_PER_REQUEST
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: courier_pk, AttributeType: S}
        - {AttributeName: courier_sk, AttributeType: S}
      GlobalSecondaryIndexes:
        - IndexName: courier
          KeySchema: [{AttributeName: courier_pk, KeyType: HASH}, {AttributeName: courier_sk, KeyType: RANGE}]
          Projection: {ProjectionType: ALL}

