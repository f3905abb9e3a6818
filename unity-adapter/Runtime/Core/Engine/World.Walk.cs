#nullable enable
using System.Collections.Generic;

namespace GasMirror.Core
{
    // An entity with a motor takes one step at the start of each tick.
    // The step follows from its own state and the scenery, so clients derive it.
    internal sealed partial class World
    {
        public readonly Motor Motor = new Motor();

        /// <summary>The entities whose motors may have something to do, by id.</summary>
        public readonly List<Entity> Walkers = new List<Entity>();

        private readonly Slice<(uint Entity, Steer Input)> steering = Slice<(uint, Steer)>.Reserved(8);

        /// <summary>Reports whether the server moves e, by its steering.</summary>
        public bool HasMotor(Entity e) => Rules.Units[e.Unit].Motor;

        public Value Radius(Entity e) => Rules.Units[e.Unit].Radius;

        public Value Speed(Entity e) => Rules.Speed == Tables.None ? Value.Zero : Value.Max(e.Attrs[Rules.Speed].Current, Value.Zero);

        /// <summary>Returns how far e's motor can take it in a tick.</summary>
        public Value StepLength(Entity e)
        {
            Value speed = Speed(e);
            foreach (ref Running run in e.Running)
            {
                if (!run.Gone) speed *= Value.One - Rules.Abilities[run.Ability].SpeedLoss;
            }
            return speed / Value.FromInt(Rules.TickRate);
        }

        /// <summary>Returns where e's motion has it in the next tick, which is given.</summary>
        public Vec MotionAt(Entity e, long tick)
        {
            Motion m = e.Motion;
            if (!HasMotor(e)) return Scenery.Along(m.From, m.To, tick - m.Start, m.End - m.Start);
            Vec at = Vec.Lerp(m.From, m.To, tick - m.Start, m.End - m.Start);
            return tick < m.End ? Motor.Along(e.Position, at, Scenery) : at;
        }

        /// <summary>Gives a motor an input for the next Step.</summary>
        public void Queue(uint entity, in Steer input) => steering.Add((entity, input));

        /// <summary>Is Insert for an entity as of a tick that the world has yet to reach. Its motor waits until then.</summary>
        public void InsertAhead(Entity e, long tick)
        {
            Insert(e);
            e.Book.AsOf = tick;
        }

        private bool IsAhead(Entity e) => Tick <= e.Book.AsOf && HasMotor(e);

        /// <summary>Reports whether e's next step may change it.</summary>
        private bool Walks(Entity e)
        {
            if (!HasMotor(e) || e.Dead || (mode == Mode.Predict && !e.Owned)) return false;
            Direction look = e.Walk.Look;
            return e.Walk.Going || (!look.IsZero() && look.Unit() != e.Facing);
        }

        /// <summary>Adds e to Walkers if it walks.</summary>
        private void NoteWalker(Entity e)
        {
            if (e.Book.Walking || !Walks(e)) return;
            e.Book.Walking = true;
            int i = Walkers.Count;
            while (i > 0 && Walkers[i - 1].ID > e.ID) i--;
            Walkers.Insert(i, e);
        }

        private void RunWalkers()
        {
            due.Clear();
            foreach (Entity e in Walkers)
            {
                e.Book.Walking = Walks(e);
                if (e.Book.Walking) due.Add(e);
            }
            Walkers.RemoveAll(static e => !e.Book.Walking);
            // What a step cancels can add to the list.
            foreach (Entity e in due)
            {
                if (Drives(e)) CancelByMoving(e);
                Stride(e);
            }
        }

        /// <summary>Takes e's step of this tick.</summary>
        private void Stride(Entity e)
        {
            if (e.Motion.End != 0 || e.Dead || IsAhead(e)) return;
            e.Pose = Motor.Step(e.Pose, Radius(e), e.Walk, StepLength(e), DerivedTerrain(e));
            e.Position = e.Position.Clamp();
            NoteMoved(e);
        }

        /// <summary>Spares what began in the last tick, whose step may be the rest of a walk that its player has just ended.</summary>
        private void CancelByMoving(Entity e)
        {
            if (!e.Walk.Going || e.Walk.Crossing || Speed(e) == Value.Zero) return;
            for (int i = 0, count = e.Running.Count; i < count; i++)
            {
                ref Running run = ref e.Running[i];
                if (run.Gone || !Rules.Abilities[run.Ability].CancelOnMove || Recovering(run) || run.Start >= Tick - 1) continue;
                Begin(Hashing.Mix(CauseWalk, e.ID, run.Seq), new Activation(e.ID, run.Seq));
                Assure();
                End(e, i, Reason.Cancelled);
                Finish();
            }
        }

        /// <summary>Drops e's path as it starts an ability that a step would cancel.</summary>
        private void HaltFor(Entity e, AbilityDef def)
        {
            if (!def.CancelOnMove || e.Walk.Path.Count == 0 && !e.Walk.Short) return;
            e.Walk.Halt();
            Mark(e);
            NoteWalker(e);
        }

        private void RunSteering()
        {
            foreach ((uint id, Steer input) in steering)
            {
                if (Entity(id) is not Entity e || !HasMotor(e)) continue;
                e.Walk.Steer(input.Input);
                e.Steered = input.Seq;
                if (e.Dead) e.Walk.Clear();
                Mark(e);
                NoteWalker(e);
            }
            steering.Clear();
        }

        /// <summary>Keeps only the destination of an entity that is being pushed off its way, and takes it off any link.</summary>
        private void LeavePath(Entity e)
        {
            Walk walk = e.Walk;
            if (walk.Path.Count == 0)
            {
                walk.Clear();
                return;
            }
            Vec destination = walk.Last.At;
            bool onLastLink = walk.Crossing && walk.Path.Count == 1;
            if (walk.Crossing) Place(e, Motor.Place(e.Position, Radius(e), TerrainFor(e)));
            walk.Clear();
            if (!onLastLink) walk.Follow(new Waypoint { At = destination });
        }
    }
}
