#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    internal sealed partial class Predictor
    {
        private readonly List<Driver> drivers = new List<Driver>();
        private readonly Walk scratch = new Walk();
        private uint lastSteer;

        // Whether the view rests on inputs that the server has not acknowledged.
        private bool SteersAhead => drivers.Exists(static d => d.Pending.Count > 0);

        /// <summary>
        /// Has an owned entity with a motor walk in a direction, until the next call. A length under 1 walks more slowly,
        /// and any but zero ends a walk to a destination. A zero facing faces the way that it walks.
        /// It fails only as Disconnected. A mistake throws <see cref="ArgumentException"/>.
        /// </summary>
        public Reason Walk(uint entity, in Vec direction, in Vec facing)
        {
            if (DriverOf(entity, direction, facing) is not Driver d)
            {
                return Reason.Disconnected;
            }
            d.Facing = facing.Flat().Unit();
            Direction held = Direction.Of(direction), look = Direction.Of(d.Facing);
            if (held.Same(d.Held) && look.Same(d.Look))
            {
                return Reason.OK;
            }
            Pose before = OwnPose(d);
            bool onPath = NextWalk(d).Path.Count > 0;
            d.Look = look;
            d.Hold(held, WithinTick(frame.Start)); // as a frame's input is for the time since the last
            Steer(d, Core.Order.Keep, default);
            if (onPath)
            {
                Smooth(entity, before.Position, OwnPose(d).Position);
            }
            return Reason.OK;
        }

        /// <summary>Has an owned entity with a motor walk to a place. The view heads straight there until the server has found the way.</summary>
        public Reason WalkTo(uint entity, in Vec destination) => Order(entity, Core.Order.GoTo, destination);

        /// <summary>Ends what Walk or WalkTo began.</summary>
        public Reason Halt(uint entity) => Order(entity, Core.Order.Halt, default);

        /// <summary>Reports whether an entity's motor has a direction or a path, this frame's input included.</summary>
        public bool Walking(uint entity)
        {
            if (view.Entity(entity) is not { Dead: false } e)
            {
                return false;
            }
            return !disabled && FindDriver(entity) is Driver d ? !d.Held.IsZero() || NextWalk(d).Path.Count > 0 : e.Walk.Going;
        }

        private Reason Order(uint entity, Order order, in Vec destination)
        {
            if (DriverOf(entity, destination, default) is not Driver d)
            {
                return Reason.Disconnected;
            }
            Walk walk = NextWalk(d);
            bool idle = !walk.Going && !walk.Short;
            bool settled = walk.BoundFor(destination) || idle && StandsAt(entity, destination);
            if (order == Core.Order.GoTo ? settled && d.Held.IsZero() : idle)
            {
                return Reason.OK;
            }
            Pose before = OwnPose(d);
            d.Release();
            Steer(d, order, destination);
            Smooth(entity, before.Position, OwnPose(d).Position);
            return Reason.OK;
        }

        private bool StandsAt(uint entity, in Vec destination)
        {
            Entity e = view.Entity(entity)!;
            return e.Motion.End == 0 && Motor.IsAt(e.Position, destination, view.Scenery);
        }

        // Checks a call and its vectors, and returns the driver as of the view's tick, or null if the connection is lost.
        private Driver? DriverOf(uint entity, in Vec first, in Vec second)
        {
            if (!first.Valid() || !second.Valid())
            {
                throw World.OutOfBounds();
            }
            if (Away)
            {
                return null;
            }
            Refresh();
            Entity e = Owned(entity);
            if (!view.HasMotor(e))
            {
                throw new ArgumentException($"the server does not move a {rules.Units[e.Unit].Name}: give the unit \"movement: server\", or move its transform");
            }
            return Drive(e);
        }

        // Returns e's driver, or a new one, as of the view's tick.
        private Driver Drive(Entity e)
        {
            lastSteer = Math.Max(lastSteer, e.Steered);
            Driver? d = FindDriver(e.ID);
            if (d == null)
            {
                d = new Driver(e.ID);
                drivers.Add(d);
            }
            d.Begin(view.Tick);
            return d;
        }

        // Says again what the player holds, if the server has had every input and yet has another direction.
        // It stops a motor whose owner cannot see it, and an input from before that may come after.
        private void Reassert()
        {
            if (!rules.HasMotor || Away)
            {
                return;
            }
            foreach (Entity e in confirmed.Entities)
            {
                if (!e.Owned || e.Steered == 0)
                {
                    continue;
                }
                Driver d = Drive(e);
                if (d.Pending.Count == 0 && !d.Held.Same(e.Walk.Direction))
                {
                    Steer(d, Core.Order.Keep, default);
                }
            }
        }

        private Driver? FindDriver(uint entity)
        {
            foreach (Driver d in drivers)
            {
                if (d.Entity == entity) return d;
            }
            return null;
        }

        // Makes the input of the next step, and of those after it if that one is a mean.
        private void Steer(Driver d, Order order, in Vec destination)
        {
            Direction mean = d.Mean(Clock.WholeTick);
            Add(d.Tick + 1, new MotorInput { Direction = mean, Look = d.Look, Order = order, Destination = destination });
            if (!mean.Same(d.Held))
            {
                Add(d.Tick + 2, new MotorInput { Direction = d.Held, Look = d.Look });
            }

            void Add(long tick, in MotorInput input) => d.Add(new Steer { Input = input, Seq = ++lastSteer, Tick = tick });
        }

        // Returns the walk of the next step. It is valid until the next call.
        private Walk NextWalk(Driver d)
        {
            scratch.CopyFrom(view.Entity(d.Entity)!.Walk);
            foreach (ref Steer s in d.Due(view.Tick + 1))
            {
                scratch.Steer(s.Input);
            }
            return scratch;
        }

        // Gives the view the inputs of its next step.
        private void QueueSteering()
        {
            foreach (Driver d in drivers)
            {
                Span<Steer> due = d.Due(view.Tick + 1);
                foreach (ref Steer s in due)
                {
                    view.Queue(d.Entity, s);
                }
                d.Applied += due.Length;
            }
        }

        // Drops the inputs that the confirmed state has had, and the drivers of entities that are no longer the player's.
        private void Acknowledge()
        {
            for (int i = 0; i < drivers.Count; i++)
            {
                Driver d = drivers[i];
                if (confirmed.Entity(d.Entity) is not { Owned: true } e)
                {
                    drivers.RemoveAt(i--);
                    continue;
                }
                d.Acknowledge(e.Steered);
                bool late = d.Pending.Count > 0 && d.Pending[0].Tick <= confirmed.Tick;
                if (late && !disabled)
                {
                    clock.SteerByInput(d.Pending[0].Tick, view.Tick);
                }
            }
        }

        // Stops every motor, as the server does when a connection is lost.
        private void ReleaseAll()
        {
            foreach (Driver d in drivers)
            {
                d.Begin(view.Tick);
                d.Release();
                Steer(d, Core.Order.Halt, default);
            }
        }

        // Has what the player holds take effect in the next step, after the view has gone back in time.
        private void SlipDrivers()
        {
            foreach (Driver d in drivers)
            {
                d.Begin(view.Tick);
                Steer(d, Core.Order.Keep, default);
            }
        }
    }
}
