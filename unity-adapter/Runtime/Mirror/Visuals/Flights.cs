#nullable enable
using System.Collections.Generic;
using GasMirror.Core;
using UnityEngine;

namespace GasMirror
{
    /// <summary>Draws projectiles and areas: between ticks they fly on, and a jump in the view is spread over a few frames.</summary>
    internal sealed class Flights
    {
        // The seconds in which a jump shrinks to about a third.
        const float Settling = 0.08f;

        // A projectile that began further than this from where its source is shown came from elsewhere, such as another's impact.
        const float LaunchReach = 3;

        readonly Hub hub;
        readonly Predictor predictor;
        readonly SmoothClock clock;
        readonly Pool pool;
        readonly Dictionary<string, ObjectDef> defs = new Dictionary<string, ObjectDef>();
        readonly Dictionary<ulong, Flight> flights = new Dictionary<ulong, Flight>();
        readonly List<ActiveObject> objects = new List<ActiveObject>();

        public Flights(Hub hub, Predictor predictor, SmoothClock clock, Pool pool)
        {
            this.hub = hub;
            this.predictor = predictor;
            this.clock = clock;
            this.pool = pool;
            foreach (ObjectDef def in predictor.Rules.Objects) defs[def.Name] = def;
        }

        public bool TryGetPose(ulong id, out Vector3 position, out Quaternion rotation)
        {
            bool found = flights.TryGetValue(id, out Flight flight);
            position = flight.Drawn;
            rotation = flight.Rotation;
            return found;
        }

        public void Add(in AbilitySystemEvent e)
        {
            var flight = new Flight { Look = LookOf(e.Name), Place = e.Position, Rotation = Quaternion.identity };
            predictor.View.GetObjects(objects);
            foreach (ActiveObject o in objects)
            {
                if (o.Id != e.Id) continue;
                Aim(ref flight, o);
                if (!o.Area && !o.Relaunched && !e.IsResumed) StartAtSource(ref flight, o);
            }
            flight.Visual = pool.Take(flight.Look?.Prefab, flight.Drawn, flight.Rotation, e);
            flights[e.Id] = flight;
        }

        public void Remove(in AbilitySystemEvent e)
        {
            if (!flights.Remove(e.Id, out Flight flight) || flight.Look == null) return;
            flight.Visual.Put(e.Position + flight.Look.Offset, flight.Rotation);
            pool.Return(flight.Visual, flight.Look.Linger);
        }

        public void Clear()
        {
            foreach (Flight flight in flights.Values) pool.Return(flight.Visual);
            flights.Clear();
        }

        public void Update()
        {
            if (flights.Count == 0) return;
            predictor.View.GetObjects(objects);
            float fade = Mathf.Exp(-Time.unscaledDeltaTime / Settling);
            foreach (ActiveObject o in objects)
            {
                if (!flights.TryGetValue(o.Id, out Flight flight)) continue;
                Vector3 expected = flight.Place + flight.Velocity * clock.Seconds(clock.Now - flight.Tick);
                Aim(ref flight, o);
                flight.Error = (flight.Error + expected - flight.Place) * fade;
                flight.Visual.Put(flight.Drawn, flight.Rotation);
                flights[o.Id] = flight;
            }
        }

        void Aim(ref Flight flight, in ActiveObject o)
        {
            flight.Tick = clock.Now;
            flight.Velocity = o.Area ? Vector3.zero : o.Facing.ToVector3() * o.Speed.ToFloat();
            flight.Place = o.Position.ToVector3() + flight.Velocity * clock.Seconds(flight.Tick - predictor.ViewWorld.Tick);
            flight.Rotation = o.Facing.ToRotation();
        }

        // A motor is shown at another time than the view's, so its projectile leaves from there and catches up.
        void StartAtSource(ref Flight flight, in ActiveObject o)
        {
            if (!predictor.View.Entity(o.Source).HasMotor || !predictor.Shown(o.Source, out Core.Pose source)) return;
            Vector3 start = (source.Position + o.Facing.WithLen(defs[o.Name].Offset)).ToVector3();
            Vector3 launch = flight.Place - flight.Velocity * clock.Seconds(flight.Tick - o.Start);
            if (Vector3.Distance(start, launch) <= LaunchReach) flight.Error = start - flight.Place;
        }

        GameplayObject? LookOf(string name)
        {
            foreach (GameplayObjects map in hub.Objects)
                foreach (GameplayObject look in map.Objects)
                    if (look.Name == name && look.Prefab != null) return look;
            return null;
        }

        // One is kept even with no prefab, since a looping cue may follow it.
        struct Flight
        {
            public GameplayObject? Look;
            public Visual Visual;
            public double Tick;
            public Vector3 Place, Velocity, Error;
            public Quaternion Rotation;

            public readonly Vector3 Drawn => Place + Error + (Look?.Offset ?? Vector3.zero);
        }
    }
}
