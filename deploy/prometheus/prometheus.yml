# An example to merge into your own. The rules and the dashboard expect the job's name.
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: relation
    metrics_path: /actuator/prometheus
    # A JWT with the scope "metrics". The file is read for each scrape, so it can be replaced at any time.
    authorization:
      credentials_file: relation.token
    static_configs:
      # Every instance, and not their load balancer.
      - targets: ["127.0.0.1:8080"]
