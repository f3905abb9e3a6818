# Keeps places for 60 more rooms. That is more than one server's, so that there is a second to allocate from.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: gasmirror
spec:
  fleetName: gasmirror
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 60
      minCapacity: 100
      maxCapacity: 2000
  sync:
    type: FixedInterval
    fixedInterval:
      seconds: 10
