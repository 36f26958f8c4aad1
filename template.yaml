AWSTemplateFormatVersion: '2010-09-09'
Transform: AWS::Serverless-2016-10-31
Description: Tiffin, the supply side of a food-delivery marketplace

# This file is the only description of the system: `tiffin dev` reads it too.

Parameters:
  # Identity
  JwtIssuer:
    Type: String
    Description: Issuer URL of the identity provider that signs every caller's token.
  JwtAudiences:
    Type: CommaDelimitedList
    Description: Accepted values of a token's aud or client_id.
  ScopePrefix:
    Type: String
    Default: ''
    Description: Text before each scope, such as "tiffin/" for a Cognito resource server.
  IdClaim:
    Type: String
    Default: sub
    Description: The claim that holds a courier's external ID.
  UnitClaim:
    Type: String
    Default: business_unit
    Description: The claim that holds a courier's business unit.
  PartnerClaim:
    Type: String
    Default: sub
    Description: The claim that names a partner. Callers who share its value share places.

  # Couriers
  AppScheme:
    Type: String
    Default: tiffin
    AllowedPattern: '[a-z][a-z0-9+.-]*'
    Description: URL scheme of the mobile app's deep links.
  ShareUrlTemplate:
    Type: String
    Default: ''
    AllowedPattern: (\S*\{id\}\S*)?
    Description: A profile's share link, with {id} in it. Empty gives the deep link.
  BaseSourceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: Service that gives a courier's name and photo. Empty uses stored data.
  OrdersSourceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: Service that gives a courier's total of orders. Empty uses stored data.
  MotivationSourceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: Service that gives a courier's level. Empty uses stored data.
  SourceSecretArn:
    Type: String
    Default: ''
    Description: Secret whose text is sent to those three services as a bearer token.
  SourceDeadlineMs:
    Type: Number
    Default: 70
    MinValue: 1
    MaxValue: 5000
    Description: How long the profile page waits for its non-critical sources.
  RebuildSchedule:
    Type: String
    Default: cron(0 4 * * ? *)
    Description: When leaderboards are rebuilt.
  RebuildTimeZone:
    Type: String
    Default: UTC
    Description: The time zone of RebuildSchedule.
  PushGatewayUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's push gateway. It takes precedence over FCM.
  PushGatewaySecretArn:
    Type: String
    Default: ''
    Description: Secret whose text is sent to the push gateway as a bearer token.
  FcmSecretArn:
    Type: String
    Default: ''
    Description: Secret that holds a Firebase service account key, to push through FCM.
  FcmUrl:
    Type: String
    Default: https://fcm.googleapis.com
    Description: Base URL of FCM, for an egress proxy or a test server.

  # Places
  GeocoderUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: A geocoder that speaks the Nominatim API. Empty makes addresses wait for coordinates.
  GeocoderRate:
    Type: Number
    Default: 5
    MinValue: 1
    MaxValue: 50
    Description: The most calls a second that the geocoder gets.
  MailFrom:
    Type: String
    Default: ''
    Description: Sender of the mail that greets a launched place, verified in SES. Empty turns mail off.
  DishModelId:
    Type: String
    Default: ''
    Description: Bedrock model or inference profile that suggests dish descriptions. Empty turns them off.
  BrandServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good brand block.
  AddressServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good address block.
  ContactsServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good contacts block.
  LegalServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good legal block.
  ContractServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good contract block.
  ScheduleServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good schedule block.
  ZonesServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good zones block.
  MenuServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good menu block.
  AssortmentServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good assortment block.
  PhotosServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good photos block.
  DocumentsServiceUrl:
    Type: String
    Default: ''
    AllowedPattern: (https?://\S+)?
    Description: The company's service that also gets each good documents block.
  PlaceServiceSecretArn:
    Type: String
    Default: ''
    Description: Secret whose text is sent to those services as a bearer token.

  # Imports
  ImportConcurrency:
    Type: Number
    Default: 4
    MinValue: 2
    MaxValue: 100
    Description: Workers for imports of places. Each keeps 8 executions in flight.

  # Operation
  RetentionDays:
    Type: Number
    Default: 30
    MinValue: 1
    Description: Days that uploaded files are kept.
  LeaseSeconds:
    Type: Number
    Default: 60
    MinValue: 1
    Description: How long work may be silent before it is taken over.
  RetrySeconds:
    Type: Number
    Default: 30
    MinValue: 1
    MaxValue: 900
    Description: First pause before a failed push or side effect is tried again.
  SubnetIds:
    Type: CommaDelimitedList
    Default: ''
    Description: Subnets for the functions that call the company's services. They need a route to AWS.
  SecurityGroupIds:
    Type: CommaDelimitedList
    Default: ''
    Description: Security groups for those functions.

Conditions:
  InVpc: !Not [!Equals [!Join ['', !Ref SubnetIds], '']]
  HasSourceSecret: !Not [!Equals [!Ref SourceSecretArn, '']]
  HasPushGatewaySecret: !Not [!Equals [!Ref PushGatewaySecretArn, '']]
  HasFcmSecret: !Not [!Equals [!Ref FcmSecretArn, '']]
  HasPlaceServiceSecret: !Not [!Equals [!Ref PlaceServiceSecretArn, '']]
  HasMail: !Not [!Equals [!Ref MailFrom, '']]
  HasDishModel: !Not [!Equals [!Ref DishModelId, '']]

# Each function builds in place (BuildMethod go1.x), where the go command finds the
# root go.mod. A table's name grants nothing, so all functions get all the names;
# each function's policy says what it may touch.
Globals:
  Function:
    Runtime: provided.al2023
    Architectures: [arm64]
    Handler: bootstrap
    MemorySize: 512
    Timeout: 10
    LoggingConfig:
      LogFormat: JSON
      LogGroup: !Ref FunctionLogs
    Environment:
      Variables:
        STACK_NAME: !Ref AWS::StackName
        SCOPE_PREFIX: !Ref ScopePrefix
        ID_CLAIM: !Ref IdClaim
        UNIT_CLAIM: !Ref UnitClaim
        PARTNER_CLAIM: !Ref PartnerClaim
        APP_SCHEME: !Ref AppScheme
        LEASE_SECONDS: !Ref LeaseSeconds
        RETRY_SECONDS: !Ref RetrySeconds
        BUCKET: !Ref Bucket
        OUTBOX_TABLE: !Ref OutboxTable
        IMPORTS_TABLE: !Ref ImportsTable
        REGIONS_TABLE: !Ref RegionsTable
        PROFILES_TABLE: !Ref ProfilesTable
        ALIASES_TABLE: !Ref AliasesTable
        RELATIONS_TABLE: !Ref RelationsTable
        WEEKS_TABLE: !Ref WeeksTable
        BOARDS_TABLE: !Ref BoardsTable
        FEED_TABLE: !Ref FeedTable
        PUSHES_TABLE: !Ref PushesTable
        DEVICES_TABLE: !Ref DevicesTable
        PLACES_TABLE: !Ref PlacesTable
        RUNS_TABLE: !Ref RunsTable
        REGISTRY_TABLE: !Ref RegistryTable
        GEOCODES_TABLE: !Ref GeocodesTable

Resources:
  # -------------------- Shared by both halves

  Api:
    Type: AWS::Serverless::HttpApi
    Properties:
      Auth:
        DefaultAuthorizer: Jwt
        Authorizers:
          Jwt:
            IdentitySource: $request.header.Authorization
            JwtConfiguration:
              issuer: !Ref JwtIssuer
              audience: !Ref JwtAudiences

  FunctionLogs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: 30

  Bucket:
    Type: AWS::S3::Bucket
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BucketEncryption:
        ServerSideEncryptionConfiguration:
          - ServerSideEncryptionByDefault: {SSEAlgorithm: AES256}
      PublicAccessBlockConfiguration:
        BlockPublicAcls: true
        BlockPublicPolicy: true
        IgnorePublicAcls: true
        RestrictPublicBuckets: true
      LifecycleConfiguration:
        Rules:
          - {Id: Unfinished, Status: Enabled, AbortIncompleteMultipartUpload: {DaysAfterInitiation: 1}}
          - {Id: Uploads, Status: Enabled, Prefix: uploads/, ExpirationInDays: !Ref RetentionDays}
          - {Id: Imports, Status: Enabled, Prefix: imports/, ExpirationInDays: !Ref RetentionDays}
          - {Id: Drops, Status: Enabled, Prefix: drop/, ExpirationInDays: !Ref RetentionDays}
          - {Id: RebuildPlans, Status: Enabled, Prefix: leaderboard/plans/, ExpirationInDays: 7}

  # Side effects that are owed.
  OutboxTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  ScheduleDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  OutboxSweepFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Carries out the side effects that their writers did not
      CodeUri: functions/outbox-sweep/
      Timeout: 50
      Environment:
        Variables:
          FEED_QUEUE: !Ref FeedQueue
          COURIER_QUEUE: !Ref CourierQueue
          IMPORT_QUEUE: !Ref ImportQueue
          REGION_QUEUE: !Ref RegionQueue
          RESTAURANT_MACHINE: !Ref RestaurantMachine
          SHOP_MACHINE: !Ref ShopMachine
          PLACE_TOPIC: !Ref PlaceTopic
          MAIL_FROM: !Ref MailFrom
      EventInvokeConfig:
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt ScheduleDeadLetters.Arn}
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:Query, dynamodb:UpdateItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt FeedQueue.Arn
                - !GetAtt CourierQueue.Arn
                - !GetAtt ImportQueue.Arn
                - !GetAtt RegionQueue.Arn
            - Effect: Allow
              Action: states:StartExecution
              Resource:
                - !Ref RestaurantMachine
                - !Ref ShopMachine
            - Effect: Allow
              Action: sns:Publish
              Resource: !Ref PlaceTopic
            - !If
              - HasMail
              - Effect: Allow
                Action: ses:SendEmail
                Resource:
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/*
              - !Ref AWS::NoValue
      Events:
        Sweep:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: rate(1 minute)
            Input: '{"at": "<aws.scheduler.scheduled-time>"}'
            DeadLetterConfig: {Arn: !GetAtt ScheduleDeadLetters.Arn}

  # -------------------- Regions

  # Regions, without their boundaries, which are in the bucket.
  RegionsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  RegionPutFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Creates or changes a region
      CodeUri: functions/region-put/
      Timeout: 29
      MemorySize: 1024
      Environment:
        Variables:
          REGION_QUEUE: !Ref RegionQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/regions/*
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/uploads/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt RegionQueue.Arn
      Events:
        Put:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /v1/regions/{id}
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  RegionListFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Lists regions
      CodeUri: functions/region-list/
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
      Events:
        List:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/regions
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}courier
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.couriers
                - !Sub ${ScopePrefix}service.stats
                - !Sub ${ScopePrefix}service.events
                - !Sub ${ScopePrefix}service.places

  RegionGetFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Gives a region with its boundary
      CodeUri: functions/region-get/
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/regions/*
      Events:
        Get:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/regions/{id}
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  # -------------------- Couriers: profiles and relations

  # Profiles and the identities that lead to them.
  ProfilesTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: nick_pk, AttributeType: S}
        - {AttributeName: nick_sk, AttributeType: S}
      GlobalSecondaryIndexes:
        - IndexName: nick
          KeySchema: [{AttributeName: nick_pk, KeyType: HASH}, {AttributeName: nick_sk, KeyType: RANGE}]
          Projection: {ProjectionType: KEYS_ONLY}

  # Profiles that were absorbed into others.
  AliasesTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  # What lies between two couriers, the lists that follow from it, and their counts.
  RelationsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  CourierQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 720
      RedrivePolicy: {deadLetterTargetArn: !GetAtt CourierDeadLetters.Arn, maxReceiveCount: 10}

  CourierDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  CourierAdminFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Lets staff store, link and erase couriers
      CodeUri: functions/courier-admin/
      Environment:
        Variables:
          COURIER_QUEUE: !Ref CourierQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !GetAtt AliasesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt CourierQueue.Arn
      Events:
        Put:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /v1/couriers
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.couriers
        Erase:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /v1/couriers/{id}
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.couriers

  CourierExportFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Gives all that is held on a courier
      CodeUri: functions/courier-export/
      Timeout: 29
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query]
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt WeeksTable.Arn
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt BoardsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt FeedTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt DevicesTable.Arn
      Events:
        Staff:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/couriers
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.couriers
        Own:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/me/export
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  CourierTaskFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Finishes what follows from a change of profile, such as erasure
      CodeUri: functions/courier-task/
      Timeout: 120
      Environment:
        Variables:
          FEED_QUEUE: !Ref FeedQueue
          COURIER_DEAD_LETTERS: !Ref CourierDeadLetters
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:DeleteItem, dynamodb:ConditionCheckItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query, dynamodb:BatchWriteItem]
              Resource: !GetAtt FeedTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem, dynamodb:BatchWriteItem]
              Resource: !GetAtt PushesTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query, dynamodb:DeleteItem]
              Resource: !GetAtt DevicesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt FeedQueue.Arn
                - !GetAtt CourierDeadLetters.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt CourierQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 10}

  ProfileMeFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Reads, changes and erases the caller's own profile
      CodeUri: functions/profile-me/
      Environment:
        Variables:
          FEED_QUEUE: !Ref FeedQueue
          COURIER_QUEUE: !Ref CourierQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:PutItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt FeedQueue.Arn
                - !GetAtt CourierQueue.Arn
      Events:
        Get:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/me
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Patch:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PATCH
            Path: /v1/me
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Erase:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /v1/me
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  ProfileGetFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Assembles the profile page
      CodeUri: functions/profile-get/
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SHARE_URL_TEMPLATE: !Ref ShareUrlTemplate
          BASE_SOURCE_URL: !Ref BaseSourceUrl
          ORDERS_SOURCE_URL: !Ref OrdersSourceUrl
          MOTIVATION_SOURCE_URL: !Ref MotivationSourceUrl
          SOURCE_SECRET: !Ref SourceSecretArn
          SOURCE_DEADLINE_MS: !Ref SourceDeadlineMs
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem]
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt WeeksTable.Arn
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt BoardsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - !If
              - HasSourceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref SourceSecretArn
              - !Ref AWS::NoValue
      Events:
        Get:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/profiles/{id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  ProfileSearchFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Finds open profiles by nick
      CodeUri: functions/profile-search/
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !Sub ${ProfilesTable.Arn}/index/nick
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt RelationsTable.Arn
      Events:
        Search:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/profiles
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  FollowFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Follows, approves, declines and blocks
      CodeUri: functions/follow/
      Environment:
        Variables:
          FEED_QUEUE: !Ref FeedQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem, dynamodb:ConditionCheckItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt FeedQueue.Arn
      Events:
        Follow:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /v1/me/following/{id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Unfollow:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /v1/me/following/{id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Approve:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /v1/me/followers/{id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Remove:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /v1/me/followers/{id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Block:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /v1/me/blocks/{id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Unblock:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /v1/me/blocks/{id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  RelationListFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Lists the caller's friends, followers, requests and blocks
      CodeUri: functions/relation-list/
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query]
              Resource: !GetAtt RelationsTable.Arn
      Events:
        List:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/me/relations
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  # -------------------- Couriers: leaderboards

  # Each week's pointer and inputs, and the state of the rebuild.
  WeeksTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  # The packed, immutable versions.
  BoardsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  RebuildQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 5400
      RedrivePolicy: {deadLetterTargetArn: !GetAtt RebuildDeadLetters.Arn, maxReceiveCount: 10}

  RebuildDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  LeaderboardGetFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Serves the regional and friends boards
      CodeUri: functions/leaderboard-get/
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query]
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query]
              Resource: !GetAtt WeeksTable.Arn
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt BoardsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
      Events:
        Region:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/leaderboards/region
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Friends:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/leaderboards/friends
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  LeaderboardAdminFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Requests a rebuild and reports on the last one
      CodeUri: functions/leaderboard-admin/
      Environment:
        Variables:
          REBUILD_QUEUE: !Ref RebuildQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:BatchWriteItem]
              Resource: !GetAtt WeeksTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt RebuildQueue.Arn
      Events:
        Request:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/leaderboards/rebuilds
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.stats
        Status:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/leaderboards/rebuilds
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.stats

  LeaderboardScheduleFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Takes dropped stats files, requests the daily rebuild, and wakes one that stopped
      CodeUri: functions/leaderboard-schedule/
      Timeout: 50
      Environment:
        Variables:
          IMPORT_QUEUE: !Ref ImportQueue
          REBUILD_QUEUE: !Ref RebuildQueue
      EventInvokeConfig:
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt ScheduleDeadLetters.Arn}
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:DeleteItem
                - dynamodb:BatchWriteItem
              Resource: !GetAtt WeeksTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ImportsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt RebuildQueue.Arn
                - !GetAtt ImportQueue.Arn
      Events:
        Daily:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: !Ref RebuildSchedule
            ScheduleExpressionTimezone: !Ref RebuildTimeZone
            Input: '{"job": "daily", "at": "<aws.scheduler.scheduled-time>"}'
            DeadLetterConfig: {Arn: !GetAtt ScheduleDeadLetters.Arn}
        Sweep:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: rate(1 minute)
            Input: '{"job": "sweep", "at": "<aws.scheduler.scheduled-time>"}'
            DeadLetterConfig: {Arn: !GetAtt ScheduleDeadLetters.Arn}

  LeaderboardRebuildFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Builds and publishes the next version of each requested week
      CodeUri: functions/leaderboard-rebuild/
      Timeout: 900
      MemorySize: 2048
      Environment:
        Variables:
          REBUILD_DEAD_LETTERS: !Ref RebuildDeadLetters
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
                - dynamodb:ConditionCheckItem
              Resource: !GetAtt WeeksTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:BatchWriteItem]
              Resource: !GetAtt BoardsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt AliasesTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/leaderboard/*
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/leaderboard/plans/*
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt RebuildDeadLetters.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt RebuildQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  # -------------------- Couriers: feed and push

  # Feed items, and the marks that keep an event from counting twice.
  FeedTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  # Pushes that wait, sealed batches, and daily tallies.
  PushesTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  # FCM tokens.
  DevicesTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  FeedQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 720
      RedrivePolicy: {deadLetterTargetArn: !GetAtt FeedDeadLetters.Arn, maxReceiveCount: 10}

  FeedDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  FeedSubmitFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Queues the company's events
      CodeUri: functions/feed-submit/
      Environment:
        Variables:
          FEED_QUEUE: !Ref FeedQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt FeedQueue.Arn
      Events:
        Submit:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/events
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.events

  FeedEventFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Turns an event into feed items and waiting pushes
      CodeUri: functions/feed-event/
      Timeout: 120
      MemorySize: 1024
      Environment:
        Variables:
          FEED_DEAD_LETTERS: !Ref FeedDeadLetters
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:Query]
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt FeedTable.Arn
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !GetAtt PushesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt FeedDeadLetters.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt FeedQueue.Arn
            BatchSize: 10
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 10}

  FeedGetFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Serves the caller's feed
      CodeUri: functions/feed-get/
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt FeedTable.Arn
      Events:
        Get:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/feed
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  FeedMarkFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Marks items as read, and congratulates
      CodeUri: functions/feed-mark/
      Environment:
        Variables:
          FEED_QUEUE: !Ref FeedQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:UpdateItem]
              Resource: !GetAtt FeedTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt FeedQueue.Arn
      Events:
        Read:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/feed/read
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Congratulate:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/feed/{id}/congratulations
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  PushDeviceFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Registers FCM tokens
      CodeUri: functions/push-device/
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:ConditionCheckItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt DevicesTable.Arn
      Events:
        Put:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /v1/me/devices/{device_id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']
        Delete:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: DELETE
            Path: /v1/me/devices/{device_id}
            Auth:
              AuthorizationScopes: [!Sub '${ScopePrefix}courier']

  PushDispatchFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Seals waiting pushes into batches and sends them
      CodeUri: functions/push-dispatch/
      Timeout: 120
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          PUSH_GATEWAY_URL: !Ref PushGatewayUrl
          PUSH_GATEWAY_SECRET: !Ref PushGatewaySecretArn
          FCM_SECRET: !Ref FcmSecretArn
          FCM_URL: !Ref FcmUrl
      EventInvokeConfig:
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt ScheduleDeadLetters.Arn}
      Policies:
        - Statement:
            - Effect: Allow
              Action:
                - dynamodb:GetItem
                - dynamodb:BatchGetItem
                - dynamodb:Query
                - dynamodb:PutItem
                - dynamodb:UpdateItem
                - dynamodb:DeleteItem
                - dynamodb:BatchWriteItem
                - dynamodb:ConditionCheckItem
              Resource: !GetAtt PushesTable.Arn
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: dynamodb:BatchGetItem
              Resource: !GetAtt RelationsTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query, dynamodb:DeleteItem]
              Resource: !GetAtt DevicesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - !If
              - HasPushGatewaySecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PushGatewaySecretArn
              - !Ref AWS::NoValue
            - !If
              - HasFcmSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref FcmSecretArn
              - !Ref AWS::NoValue
      Events:
        Dispatch:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: rate(1 minute)
            Input: '{"at": "<aws.scheduler.scheduled-time>"}'
            DeadLetterConfig: {Arn: !GetAtt ScheduleDeadLetters.Arn}

  # -------------------- Places

  # Places, the keys that sources know them by, and the counters of the funnel.
  PlacesTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
        - {AttributeName: all_pk, AttributeType: S}
        - {AttributeName: all_sk, AttributeType: S}
        - {AttributeName: state_pk, AttributeType: S}
        - {AttributeName: state_sk, AttributeType: S}
        - {AttributeName: region_pk, AttributeType: S}
        - {AttributeName: region_sk, AttributeType: S}
        - {AttributeName: owner_pk, AttributeType: S}
        - {AttributeName: owner_sk, AttributeType: S}
        - {AttributeName: unplaced_pk, AttributeType: S}
        - {AttributeName: unplaced_sk, AttributeType: S}
      GlobalSecondaryIndexes:
        - IndexName: all
          KeySchema: [{AttributeName: all_pk, KeyType: HASH}, {AttributeName: all_sk, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [created, facets]}
        - IndexName: state
          KeySchema: [{AttributeName: state_pk, KeyType: HASH}, {AttributeName: state_sk, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [created, facets]}
        - IndexName: region
          KeySchema: [{AttributeName: region_pk, KeyType: HASH}, {AttributeName: region_sk, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [created, facets]}
        - IndexName: owner
          KeySchema: [{AttributeName: owner_pk, KeyType: HASH}, {AttributeName: owner_sk, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [created, facets]}
        - IndexName: unplaced
          KeySchema: [{AttributeName: unplaced_pk, KeyType: HASH}, {AttributeName: unplaced_sk, KeyType: RANGE}]
          Projection: {ProjectionType: INCLUDE, NonKeyAttributes: [created, facets]}

  # Runs of the workflow that have not finished.
  RunsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  # Brands and legal entities, which places share.
  RegistryTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  # The geocoder's answers, and its rate limit.
  GeocodesTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  PlaceTopic:
    Type: AWS::SNS::Topic

  # A changed region waits here until every run that ended without seeing it is in the indexes.
  RegionQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      DelaySeconds: !Ref RetrySeconds
      VisibilityTimeout: 1800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt RegionDeadLetters.Arn, maxReceiveCount: 10}

  RegionDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  PlaceSubmitFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Takes drafts, and edits of one block
      CodeUri: functions/place-submit/
      Timeout: 29
      MemorySize: 1024
      Environment:
        Variables:
          RESTAURANT_MACHINE: !Ref RestaurantMachine
          SHOP_MACHINE: !Ref ShopMachine
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !GetAtt RunsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/uploads/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - Effect: Allow
              Action: states:StartExecution
              Resource:
                - !Ref RestaurantMachine
                - !Ref ShopMachine
      Events:
        Submit:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/places
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places
        Edit:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: PUT
            Path: /v1/places/{id}/blocks/{block}
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  PlaceGetFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Gives a place with its blocks and its timeline
      CodeUri: functions/place-get/
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !GetAtt RegistryTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/places/*
      Events:
        Get:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/places/{id}
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  PlaceListFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Lists places, and reports how far they have come
      CodeUri: functions/place-list/
      Timeout: 29
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource:
                - !Sub ${PlacesTable.Arn}/index/all
                - !Sub ${PlacesTable.Arn}/index/state
                - !Sub ${PlacesTable.Arn}/index/region
                - !Sub ${PlacesTable.Arn}/index/owner
      Events:
        List:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/places
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places
        Funnel:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/reports/funnel
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  PlaceActFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Launches, pauses, resumes and archives places
      CodeUri: functions/place-act/
      Environment:
        Variables:
          PLACE_TOPIC: !Ref PlaceTopic
          MAIL_FROM: !Ref MailFrom
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - Effect: Allow
              Action: sns:Publish
              Resource: !Ref PlaceTopic
            - !If
              - HasMail
              - Effect: Allow
                Action: ses:SendEmail
                Resource:
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:identity/*
                  - !Sub arn:${AWS::Partition}:ses:${AWS::Region}:${AWS::AccountId}:configuration-set/*
              - !Ref AWS::NoValue
      Events:
        Launch:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/places/{id}/launch
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places
        Pause:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/places/{id}/pause
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places
        Resume:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/places/{id}/resume
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places
        Archive:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/places/{id}/archive
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  PlaceAvailabilityFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Says whether a place takes an order
      CodeUri: functions/place-availability/
      MemorySize: 1024
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/places/docs/*
      Events:
        Ask:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/places/{id}/availability
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  PlaceUploadFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Gives out URLs for photos, documents and large blocks
      CodeUri: functions/place-upload/
      Policies:
        - Statement:
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/uploads/*
      Events:
        Issue:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/uploads
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  PlaceDescribeDishFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Suggests a description for a dish
      CodeUri: functions/place-describe-dish/
      Timeout: 29
      MemorySize: 1024
      Environment:
        Variables:
          DISH_MODEL: !Ref DishModelId
      Policies:
        - Statement:
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/uploads/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - !If
              - HasDishModel
              - Effect: Allow
                Action: bedrock:InvokeModel
                Resource:
                  - !Sub arn:${AWS::Partition}:bedrock:*::foundation-model/*
                  - !Sub arn:${AWS::Partition}:bedrock:${AWS::Region}:${AWS::AccountId}:*inference-profile/*
              - !Ref AWS::NoValue
      Events:
        Suggest:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/places/{id}/dish-descriptions
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}partner
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.places

  PlaceResurveyFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Runs again the places that a changed region concerns
      CodeUri: functions/place-resurvey/
      Timeout: 300
      MemorySize: 1024
      Environment:
        Variables:
          RESTAURANT_MACHINE: !Ref RestaurantMachine
          SHOP_MACHINE: !Ref ShopMachine
          DEAD_LETTERS: !Ref RegionDeadLetters
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource:
                - !Sub ${PlacesTable.Arn}/index/region
                - !Sub ${PlacesTable.Arn}/index/unplaced
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt RunsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/regions/*
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: states:StartExecution
              Resource:
                - !Ref RestaurantMachine
                - !Ref ShopMachine
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt RegionDeadLetters.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt RegionQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  PlaceSweepFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Revives the runs whose executions have died
      CodeUri: functions/place-sweep/
      Timeout: 50
      Environment:
        Variables:
          RESTAURANT_MACHINE: !Ref RestaurantMachine
          SHOP_MACHINE: !Ref ShopMachine
      EventInvokeConfig:
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt ScheduleDeadLetters.Arn}
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [dynamodb:Query, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt RunsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: states:StartExecution
              Resource:
                - !Ref RestaurantMachine
                - !Ref ShopMachine
            - Effect: Allow
              Action: states:DescribeExecution
              Resource:
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${RestaurantMachine.Name}:*
                - !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${ShopMachine.Name}:*
      Events:
        Sweep:
          Type: ScheduleV2
          Properties:
            ScheduleExpression: rate(1 minute)
            Input: '{"at": "<aws.scheduler.scheduled-time>"}'
            DeadLetterConfig: {Arn: !GetAtt ScheduleDeadLetters.Arn}

  # -------------------- Places: the workflow

  RestaurantMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: infra/statemachines/restaurant.asl.json
      DefinitionSubstitutions:
        Validate: !GetAtt PlaceStepValidateFunction.Arn
        Enrich: !GetAtt PlaceStepEnrichFunction.Arn
        Create: !GetAtt PlaceStepCreateFunction.Arn
        Brand: !GetAtt PlaceVisitBrandFunction.Arn
        Address: !GetAtt PlaceVisitAddressFunction.Arn
        Contacts: !GetAtt PlaceVisitContactsFunction.Arn
        Legal: !GetAtt PlaceVisitLegalFunction.Arn
        Contract: !GetAtt PlaceVisitContractFunction.Arn
        Schedule: !GetAtt PlaceVisitScheduleFunction.Arn
        Zones: !GetAtt PlaceVisitZonesFunction.Arn
        Menu: !GetAtt PlaceVisitMenuFunction.Arn
        Photos: !GetAtt PlaceVisitPhotosFunction.Arn
        Documents: !GetAtt PlaceVisitDocumentsFunction.Arn
        Finish: !GetAtt PlaceStepFinishFunction.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource:
                - !GetAtt PlaceStepValidateFunction.Arn
                - !GetAtt PlaceStepEnrichFunction.Arn
                - !GetAtt PlaceStepCreateFunction.Arn
                - !GetAtt PlaceVisitBrandFunction.Arn
                - !GetAtt PlaceVisitAddressFunction.Arn
                - !GetAtt PlaceVisitContactsFunction.Arn
                - !GetAtt PlaceVisitLegalFunction.Arn
                - !GetAtt PlaceVisitContractFunction.Arn
                - !GetAtt PlaceVisitScheduleFunction.Arn
                - !GetAtt PlaceVisitZonesFunction.Arn
                - !GetAtt PlaceVisitMenuFunction.Arn
                - !GetAtt PlaceVisitPhotosFunction.Arn
                - !GetAtt PlaceVisitDocumentsFunction.Arn
                - !GetAtt PlaceStepFinishFunction.Arn

  ShopMachine:
    Type: AWS::Serverless::StateMachine
    Properties:
      DefinitionUri: infra/statemachines/shop.asl.json
      DefinitionSubstitutions:
        Validate: !GetAtt PlaceStepValidateFunction.Arn
        Enrich: !GetAtt PlaceStepEnrichFunction.Arn
        Create: !GetAtt PlaceStepCreateFunction.Arn
        Brand: !GetAtt PlaceVisitBrandFunction.Arn
        Address: !GetAtt PlaceVisitAddressFunction.Arn
        Contacts: !GetAtt PlaceVisitContactsFunction.Arn
        Legal: !GetAtt PlaceVisitLegalFunction.Arn
        Contract: !GetAtt PlaceVisitContractFunction.Arn
        Schedule: !GetAtt PlaceVisitScheduleFunction.Arn
        Zones: !GetAtt PlaceVisitZonesFunction.Arn
        Assortment: !GetAtt PlaceVisitAssortmentFunction.Arn
        Photos: !GetAtt PlaceVisitPhotosFunction.Arn
        Documents: !GetAtt PlaceVisitDocumentsFunction.Arn
        Finish: !GetAtt PlaceStepFinishFunction.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource:
                - !GetAtt PlaceStepValidateFunction.Arn
                - !GetAtt PlaceStepEnrichFunction.Arn
                - !GetAtt PlaceStepCreateFunction.Arn
                - !GetAtt PlaceVisitBrandFunction.Arn
                - !GetAtt PlaceVisitAddressFunction.Arn
                - !GetAtt PlaceVisitContactsFunction.Arn
                - !GetAtt PlaceVisitLegalFunction.Arn
                - !GetAtt PlaceVisitContractFunction.Arn
                - !GetAtt PlaceVisitScheduleFunction.Arn
                - !GetAtt PlaceVisitZonesFunction.Arn
                - !GetAtt PlaceVisitAssortmentFunction.Arn
                - !GetAtt PlaceVisitPhotosFunction.Arn
                - !GetAtt PlaceVisitDocumentsFunction.Arn
                - !GetAtt PlaceStepFinishFunction.Arn

  PlaceStepValidateFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Makes a draft that has a name a candidate
      CodeUri: functions/place-step-validate/
      Timeout: 60
      MemorySize: 2048
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*

  PlaceStepEnrichFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Finds the point and the region of a place's address
      CodeUri: functions/place-step-enrich/
      Timeout: 29
      MemorySize: 1024
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          GEOCODER_URL: !Ref GeocoderUrl
          GEOCODER_RATE: !Ref GeocoderRate
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt GeocodesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource:
                - !Sub ${Bucket.Arn}/places/docs/*
                - !Sub ${Bucket.Arn}/regions/*

  PlaceStepCreateFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Makes a candidate a place
      CodeUri: functions/place-step-create/
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn

  PlaceVisitBrandFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Finds or makes a place's brand
      CodeUri: functions/place-visit-brand/
      Timeout: 20
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref BrandServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt RegistryTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitAddressFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Judges a place's address
      CodeUri: functions/place-visit-address/
      Timeout: 20
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref AddressServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitContactsFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Judges a place's phones and e-mail
      CodeUri: functions/place-visit-contacts/
      Timeout: 20
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref ContactsServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitLegalFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Links a place to its legal entity
      CodeUri: functions/place-visit-legal/
      Timeout: 20
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref LegalServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt RegistryTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitContractFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Judges a place's contract
      CodeUri: functions/place-visit-contract/
      Timeout: 20
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref ContractServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitScheduleFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Judges a place's opening hours
      CodeUri: functions/place-visit-schedule/
      Timeout: 20
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref ScheduleServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitZonesFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Judges a place's delivery zones
      CodeUri: functions/place-visit-zones/
      Timeout: 180
      MemorySize: 2048
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref ZonesServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - Effect: Allow
              Action: dynamodb:GetItem
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/regions/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitMenuFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Judges a restaurant's menu
      CodeUri: functions/place-visit-menu/
      Timeout: 180
      MemorySize: 2048
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref MenuServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitAssortmentFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Judges a shop's products
      CodeUri: functions/place-visit-assortment/
      Timeout: 180
      MemorySize: 2048
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref AssortmentServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitPhotosFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Checks and keeps a place's photos
      CodeUri: functions/place-visit-photos/
      Timeout: 180
      MemorySize: 2048
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref PhotosServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/uploads/*
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/places/files/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceVisitDocumentsFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Checks and keeps a place's documents
      CodeUri: functions/place-visit-documents/
      Timeout: 180
      MemorySize: 2048
      VpcConfig: !If [InVpc, {SubnetIds: !Ref SubnetIds, SecurityGroupIds: !Ref SecurityGroupIds}, !Ref AWS::NoValue]
      Environment:
        Variables:
          SERVICE_URL: !Ref DocumentsServiceUrl
          SERVICE_SECRET: !Ref PlaceServiceSecretArn
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/uploads/*
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/places/files/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - !If
              - HasPlaceServiceSecret
              - Effect: Allow
                Action: secretsmanager:GetSecretValue
                Resource: !Ref PlaceServiceSecretArn
              - !Ref AWS::NoValue

  PlaceStepFinishFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Settles a place's state and publishes its events
      CodeUri: functions/place-step-finish/
      MemorySize: 1024
      Environment:
        Variables:
          PLACE_TOPIC: !Ref PlaceTopic
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt RunsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/regions/*
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: sns:Publish
              Resource: !Ref PlaceTopic

  # -------------------- Imports

  # Jobs, and which of their chunks have been counted.
  ImportsTable:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: RetainExceptOnCreate
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      PointInTimeRecoverySpecification: {PointInTimeRecoveryEnabled: true}
      TimeToLiveSpecification: {AttributeName: expires, Enabled: true}
      KeySchema: [{AttributeName: pk, KeyType: HASH}, {AttributeName: sk, KeyType: RANGE}]
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}

  ImportQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 5400
      RedrivePolicy: {deadLetterTargetArn: !GetAtt ImportDeadLetters.Arn, maxReceiveCount: 10}

  ImportDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  CourierRowsQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt CourierRowsDeadLetters.Arn, maxReceiveCount: 10}

  CourierRowsDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  PlaceRowsQueue:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      VisibilityTimeout: 1800
      RedrivePolicy: {deadLetterTargetArn: !GetAtt PlaceRowsDeadLetters.Arn, maxReceiveCount: 10}

  PlaceRowsDeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      SqsManagedSseEnabled: true
      MessageRetentionPeriod: 1209600

  ImportAdminFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Makes, starts and cancels imports, and reports on them
      CodeUri: functions/import-admin/
      Environment:
        Variables:
          IMPORT_QUEUE: !Ref ImportQueue
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt ImportsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource:
                - !Sub ${Bucket.Arn}/imports/*/file
                - !Sub ${Bucket.Arn}/imports/*/report.csv
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/imports/*/file
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource: !GetAtt ImportQueue.Arn
      Events:
        Create:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/imports
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.stats
                - !Sub ${ScopePrefix}service.couriers
                - !Sub ${ScopePrefix}service.places
        List:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/imports
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
        Get:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: GET
            Path: /v1/imports/{id}
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.stats
                - !Sub ${ScopePrefix}service.couriers
                - !Sub ${ScopePrefix}service.places
        Start:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/imports/{id}/start
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.stats
                - !Sub ${ScopePrefix}service.couriers
                - !Sub ${ScopePrefix}service.places
        Cancel:
          Type: HttpApi
          Properties:
            ApiId: !Ref Api
            Method: POST
            Path: /v1/imports/{id}/cancel
            Auth:
              AuthorizationScopes:
                - !Sub ${ScopePrefix}operator
                - !Sub ${ScopePrefix}service
                - !Sub ${ScopePrefix}service.stats
                - !Sub ${ScopePrefix}service.couriers
                - !Sub ${ScopePrefix}service.places

  ImportReadFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Cuts an import's file into chunks, and writes its report when they are done
      CodeUri: functions/import-read/
      Timeout: 900
      MemorySize: 1024
      Environment:
        Variables:
          COURIER_ROWS_QUEUE: !Ref CourierRowsQueue
          PLACE_ROWS_QUEUE: !Ref PlaceRowsQueue
          IMPORT_DEAD_LETTERS: !Ref ImportDeadLetters
          GOMEMLIMIT: 400MiB
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:UpdateItem]
              Resource: !GetAtt ImportsTable.Arn
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !GetAtt WeeksTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource:
                - !Sub ${Bucket.Arn}/imports/*
                - !Sub ${Bucket.Arn}/drop/stats/*
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/imports/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt CourierRowsQueue.Arn
                - !GetAtt PlaceRowsQueue.Arn
                - !GetAtt ImportDeadLetters.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt ImportQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 4}

  ImportCouriersFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Stores a chunk of stats or of couriers
      CodeUri: functions/import-couriers/
      Timeout: 300
      MemorySize: 1024
      Environment:
        Variables:
          IMPORT_QUEUE: !Ref ImportQueue
          COURIER_QUEUE: !Ref CourierQueue
          COURIER_ROWS_DEAD_LETTERS: !Ref CourierRowsDeadLetters
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt ImportsTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/imports/*.rows
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/imports/*.result
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt ProfilesTable.Arn
            - Effect: Allow
              Action: dynamodb:PutItem
              Resource: !GetAtt AliasesTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/leaderboard/input/*
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt ImportQueue.Arn
                - !GetAtt CourierQueue.Arn
                - !GetAtt CourierRowsDeadLetters.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt CourierRowsQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: 2}

  ImportPlacesFunction:
    Type: AWS::Serverless::Function
    Metadata: {BuildMethod: go1.x}
    Properties:
      Description: Takes a chunk of places through their workflows
      CodeUri: functions/import-places/
      Timeout: 300
      MemorySize: 512
      Environment:
        Variables:
          IMPORT_QUEUE: !Ref ImportQueue
          PLACE_ROWS_DEAD_LETTERS: !Ref PlaceRowsDeadLetters
          RESTAURANT_MACHINE: !Ref RestaurantMachine
          SHOP_MACHINE: !Ref ShopMachine
      Policies:
        - Statement:
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt ImportsTable.Arn
            - Effect: Allow
              Action: s3:GetObject
              Resource: !Sub ${Bucket.Arn}/imports/*.rows
            - Effect: Allow
              Action: s3:PutObject
              Resource: !Sub ${Bucket.Arn}/imports/*.result
            - Effect: Allow
              Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:PutItem, dynamodb:UpdateItem]
              Resource: !GetAtt PlacesTable.Arn
            - Effect: Allow
              Action: [dynamodb:BatchGetItem, dynamodb:PutItem]
              Resource: !GetAtt RunsTable.Arn
            - Effect: Allow
              Action: dynamodb:Query
              Resource: !GetAtt RegionsTable.Arn
            - Effect: Allow
              Action: [dynamodb:PutItem, dynamodb:DeleteItem]
              Resource: !GetAtt OutboxTable.Arn
            - Effect: Allow
              Action: [s3:GetObject, s3:PutObject]
              Resource: !Sub ${Bucket.Arn}/places/docs/*
            - Effect: Allow
              Action: s3:GetObject
              Resource:
                - !Sub ${Bucket.Arn}/uploads/*
                - !Sub ${Bucket.Arn}/regions/*
            - Effect: Allow
              Action: s3:ListBucket
              Resource: !GetAtt Bucket.Arn
            - Effect: Allow
              Action: states:StartExecution
              Resource:
                - !Ref RestaurantMachine
                - !Ref ShopMachine
            - Effect: Allow
              Action: sqs:SendMessage
              Resource:
                - !GetAtt ImportQueue.Arn
                - !GetAtt PlaceRowsDeadLetters.Arn
      Events:
        Queue:
          Type: SQS
          Properties:
            Queue: !GetAtt PlaceRowsQueue.Arn
            BatchSize: 1
            FunctionResponseTypes: [ReportBatchItemFailures]
            ScalingConfig: {MaximumConcurrency: !Ref ImportConcurrency}

Outputs:
  ApiUrl:
    Description: Base URL of the API
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  FeedQueueUrl:
    Description: Producers inside AWS may send feed events here
    Value: !Ref FeedQueue
  PlaceTopicArn:
    Description: Subscribe here to changes of places
    Value: !Ref PlaceTopic
  BucketName:
    Description: A warehouse may drop stats files under drop/stats/
    Value: !Ref Bucket
