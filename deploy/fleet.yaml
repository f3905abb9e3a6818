# docs/agones.md explains these files, and makes the Secret that this one needs.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: gasmirror
spec:
  # No replicas: autoscaler.yaml sets them, and each apply would put a number here back.
  scheduling: Packed
  # Marks the Allocated servers that an update has made old. allocation.yaml passes them over, so they empty.
  allocationOverflow:
    labels:
      gasmirror-surplus: "true"
  template:
    spec:
      ports:
        - {name: kcp, portPolicy: Dynamic, containerPort: 7777, protocol: UDP}
        - {name: tcp, portPolicy: Dynamic, containerPort: 7777, protocol: TCP}
        - {name: ws, portPolicy: Dynamic, containerPort: 27777, protocol: TCP}
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      # The server sets both capacities itself. The autoscaler plans with the one for rooms here: keep it at --max-rooms.
      counters:
        rooms: {count: 0, capacity: 50}
        players: {count: 0, capacity: 0}
      template:
        spec:
          # --drain-timeout, and half a minute to write the logs and tell the sidecar.
          terminationGracePeriodSeconds: 630
          enableServiceLinks: false # a Service named gasmirror would add GASMIRROR_ variables
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: gasmirror
              image: gasmirror # replace it with the name and tag of your own
              args:
                - serve
                - --agones
                - --kcp=:7777
                - --tcp=:7777
                - --ws=:27777
                - --admin=:8090 # not among the ports above, so only the cluster reaches it
                - --login=tickets
                - --max-rooms=50
                - --drain-timeout=10m
                - --console-format=json
              env:
                - name: GASMIRROR_TICKET_KEY
                  valueFrom:
                    secretKeyRef: {name: gasmirror, key: ticket-key}
                - name: GASMIRROR_ADMIN_TOKEN
                  valueFrom:
                    secretKeyRef: {name: gasmirror, key: admin-token}
                - name: GASMIRROR_TICKET_AUDIENCE
                  valueFrom:
                    fieldRef:
                      fieldPath: metadata.labels['agones.dev/gameserver']
              # A starting point. There is no limit on CPU, since a throttled process ticks late.
              resources:
                requests: {cpu: "1", memory: 512Mi}
                limits: {memory: 512Mi}
              securityContext:
                runAsUser: 65532
                runAsGroup: 65532
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
