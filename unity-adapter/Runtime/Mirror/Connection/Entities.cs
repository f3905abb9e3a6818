#nullable enable
using System;
using System.Collections.Generic;
using GasMirror.Core;
using Mirror;

namespace GasMirror
{
    /// <summary>Runs a connection's predictor frame by frame, and keeps it and the scene in step.</summary>
    internal sealed class Entities
    {
        readonly Predictor predictor;
        readonly Spawned spawned;
        readonly Stage stage;
        readonly Steering steering;
        readonly List<uint> targets = new List<uint>();
        readonly List<KeyValuePair<string, Value>> inputs = new List<KeyValuePair<string, Value>>();

        public Entities(Hub hub, Predictor predictor, Spawned spawned)
        {
            this.predictor = predictor;
            this.spawned = spawned;
            Clock = new SmoothClock(predictor.ViewWorld);
            Readings = new Readings(predictor, Clock);
            steering = new Steering(predictor);
            stage = new Stage(hub, predictor, spawned, Clock);
            Events = new Dispatcher(hub, predictor, spawned, stage);
        }

        public View View => predictor.View;

        public SmoothClock Clock { get; }

        public Readings Readings { get; }

        public Dispatcher Events { get; }

        public void Update(long arrival)
        {
            bool predicting = SwitchPrediction();
            Report();
            predictor.SetNow(Timing.Duration(NetworkTime.localTime));
            predictor.Update(arrival);
            Clock.Advance(NetworkTime.localTime, predicting);
            Follow();
            Events.Resume();
        }

        public void LateUpdate()
        {
            CheckMotors();
            steering.EndFrame();
            Report();
            Follow();
            Events.Drain();
            stage.Update();
        }

        public Reason Activate(uint entity, string ability, in AbilityTarget aim, out Guid guid)
        {
            guid = Guid.Empty;
            if (!Owns(entity)) return Reason.NotAllowed;
            if (!aim.TryConvert(targets, inputs, out Target target)) return Reason.BadTarget;
            SwitchPrediction();
            Report();
            Reason reason = predictor.Activate(entity, ability, target, out guid);
            if (reason == Reason.OK && predictor.JustTurned(guid)) Events.NoteStop(guid);
            Follow();
            return reason;
        }

        public Reason Release(uint entity, string ability, in AbilityTarget aim, out Guid guid)
        {
            guid = Guid.Empty;
            if (!Owns(entity)) return Reason.NotAllowed;
            if (!aim.TryConvert(targets, inputs, out Target target)) return Reason.BadTarget;
            SwitchPrediction();
            Report();
            return Stopped(predictor.Release(entity, ability, target, out guid), guid);
        }

        public Reason Cancel(uint entity, string ability, out Guid guid)
        {
            guid = Guid.Empty;
            if (!Owns(entity)) return Reason.NotAllowed;
            SwitchPrediction();
            return Stopped(predictor.Cancel(entity, ability, out guid), guid);
        }

        public Reason Stop(uint entity, string ability, out Guid guid)
        {
            guid = Guid.Empty;
            if (!Owns(entity)) return Reason.NotAllowed;
            SwitchPrediction();
            Report(); // it may release a hold
            return Stopped(predictor.Stop(entity, ability, out guid), guid);
        }

        Reason Stopped(Reason reason, Guid guid)
        {
            if (reason == Reason.OK) Events.NoteStop(guid);
            Follow();
            return reason;
        }

        public bool Walk(Body body, in Vec direction, in Vec facing) => MaySteer(body) && Show(body, steering.Walk(body.Id, direction, facing));

        public bool WalkTo(Body body, in Vec destination) => MaySteer(body) && Show(body, steering.WalkTo(body.Id, destination));

        public bool Halt(Body body) => MaySteer(body) && Show(body, predictor.Halt(body.Id) == Reason.OK);

        /// <summary>Whether the server has just taken away an entity that has an object.</summary>
        public bool SomeHaveLeft()
        {
            foreach (AbilitySystemComponentMirror component in spawned.All)
            {
                uint id = component.Body.Id;
                if (predictor.ConfirmedWorld.Entity(id) == null && predictor.ViewWorld.Entity(id) != null) return true;
            }
            return false;
        }

        /// <summary>Takes in that the connection is lost, and Mirror is about to destroy every object.</summary>
        public void Suspend()
        {
            Events.Suspend();
            stage.Clear();
        }

        /// <summary>Takes away the bursts and trails that would linger into the next scene, and the pooled prefabs of the last.</summary>
        public void LeaveScene() => stage.Clear();

        /// <summary>Closes, after game code has heard that all is gone.</summary>
        public void LeaveRoom()
        {
            Events.EndAll();
            Close();
        }

        public void Close()
        {
            Events.Close();
            stage.Close();
        }

        bool Owns(uint entity) => predictor.ViewWorld.Entity(entity)?.Owned ?? false;

        bool MaySteer(Body body) => spawned.Find(body.Id)?.Body == body && Owns(body.Id);

        // Has the transform show an input at once, for the scripts that run after its own.
        bool Show(Body body, bool steered)
        {
            if (steered) body.Follow(predictor, Clock);
            return steered;
        }

        void CheckMotors()
        {
            if (!predictor.Rules.HasMotor) return;
            foreach (AbilitySystemComponentMirror component in spawned.All) component.Body.Motor?.CheckUntouched(component);
        }

        bool SwitchPrediction()
        {
            bool on = true;
            foreach (AbilitySystemComponentMirror component in spawned.All)
                on &= component.Prediction || !Owns(component.Body.Id);
            predictor.SetEnabled(on);
            return on;
        }

        // Tells the predictor where everything is drawn, and from what time on the server that is.
        void Report()
        {
            double delay = 0;
            foreach (AbilitySystemComponentMirror component in spawned.All)
                delay = Math.Max(delay, component.Body.Report(predictor));
            // The timeline of transforms, which the two releases expose under different names.
            double timeline = NetworkTime.localTime - NetworkTime.offset;
            if (timeline > delay) predictor.SetSeen(Timing.Duration(timeline - delay));
        }

        void Follow()
        {
            foreach (AbilitySystemComponentMirror component in spawned.All) component.Body.Follow(predictor, Clock);
        }
    }
}
