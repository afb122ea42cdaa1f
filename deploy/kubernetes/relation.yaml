# Relation on Kubernetes, with MySQL, Redis and Neo4j elsewhere. docs/operations.md says what to change.
apiVersion: v1
kind: ConfigMap
metadata:
  name: relation
data:
  application.yml: |
    relation:
      mysql:
        urls:
          - jdbc:mysql://mysql-0.example.com:3306/relation?sslMode=REQUIRED
          - jdbc:mysql://mysql-1.example.com:3306/relation?sslMode=REQUIRED
      auth:
        issuer: https://login.example.com
    server.port: 8080
    spring:
      grpc.server.port: 9090
      data.redis.host: redis.example.com
      neo4j:
        uri: bolt://neo4j.example.com:7687
        authentication.username: neo4j
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: relation
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: { app.kubernetes.io/name: relation }
  template:
    metadata:
      labels: { app.kubernetes.io/name: relation }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      # The pause below, up to 10 s each for HTTP and gRPC to finish their calls, and a few to give up the leases.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: relation }
      containers:
        - name: relation
          image: registry.example.com/relation:0.1.0
          ports:
            - { name: http, containerPort: 8080 }
            - { name: grpc, containerPort: 9090 }
          env:
            - { name: JDK_JAVA_OPTIONS, value: -XX:+UseG1GC -Xms2g -Xmx2g }
            - { name: SPRING_CONFIG_ADDITIONALLOCATION, value: /etc/relation/ }
            - name: RELATION_MYSQL_PASSWORD
              valueFrom: { secretKeyRef: { name: relation, key: mysql-password } }
            - name: SPRING_DATA_REDIS_PASSWORD
              valueFrom: { secretKeyRef: { name: relation, key: redis-password } }
            - name: SPRING_NEO4J_AUTHENTICATION_PASSWORD
              valueFrom: { secretKeyRef: { name: relation, key: neo4j-password } }
          # No limit on the processor: a throttled instance is late with its heartbeats and leases.
          resources:
            requests: { cpu: "2", memory: 3Gi }
            limits: { memory: 3Gi }
          # Start-up waits up to a minute for the shards, and may migrate them.
          startupProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /actuator/health/liveness, port: http }
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: { path: /actuator/health/readiness, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          # Calls still arrive until every proxy has heard that the pod is going.
          lifecycle:
            preStop:
              exec: { command: [sleep, "5"] }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: settings, mountPath: /etc/relation, readOnly: true }
            - { name: tmp, mountPath: /tmp }
      volumes:
        - name: settings
          configMap: { name: relation }
        - name: tmp
          emptyDir: { sizeLimit: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: relation
spec:
  selector: { app.kubernetes.io/name: relation }
  ports:
    - { name: http, port: 8080, targetPort: http, appProtocol: http }
    - { name: grpc, port: 9090, targetPort: grpc, appProtocol: kubernetes.io/h2c }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: relation
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: relation }
