#nullable enable
using System;
using System.Collections.Generic;

namespace GasMirror.Core
{
    /// <summary>
    /// Names the first field in which two states differ, with both its values, in the
    /// words of Go's codec.Diff. Each method returns null if there is none.
    /// </summary>
    internal static class Diff
    {
        public static string? Of(Entity a, Entity b) =>
            Field(".ID", a.ID, b.ID) ?? Field(".Unit", a.Unit, b.Unit) ?? Field(".Team", a.Team, b.Team) ??
            Field(".Prefix", a.Prefix.GUID(0), b.Prefix.GUID(0)) ?? Of(a.Pose, b.Pose) ?? Field(".Carried", a.Carried, b.Carried) ??
            Field(".Summoner", a.Summoner, b.Summoner) ?? In(".Walk", Of(a.Walk, b.Walk)) ??
            In(".Motion", Of(a.Motion, b.Motion)) ?? Field(".Warps", a.Warps, b.Warps) ?? Field(".Dead", a.Dead, b.Dead) ??
            Field(".RespawnAt", a.RespawnAt, b.RespawnAt) ?? List<Attr>(".Attrs", a.Attrs, b.Attrs, Of) ??
            List(".Effects", a.Effects.Span, b.Effects.Span, Of) ?? List(".Running", a.Running.Span, b.Running.Span, Of) ??
            List(".Course", a.Course.Span, b.Course.Span, Of) ?? List(".Contacts", a.Contacts.Span, b.Contacts.Span, Plain) ??
            List(".Places", a.Places.Span, b.Places.Span, Of) ?? List(".Parts", a.Parts.Span, b.Parts.Span, Of) ??
            List(".Grants", a.Grants.Span, b.Grants.Span, Of) ?? List(".Cooldowns", a.Cooldowns.Span, b.Cooldowns.Span, Of) ??
            List(".Charges", a.Charges.Span, b.Charges.Span, Of) ?? Field(".Steered", a.Steered, b.Steered) ?? Field(".Owned", a.Owned, b.Owned) ??
            List<int>(".Tags", a.Tags, b.Tags, Plain);

        /// <summary>Leaves out the id, the hits and the visitors, which a client cannot always know.</summary>
        public static string? Of(WorldObject a, WorldObject b) =>
            Field(".Def", a.Def, b.Def) ?? Of(a.Key, b.Key) ?? Field(".Team", a.Team, b.Team) ?? Field(".Born", a.Born, b.Born) ??
            Of(a.Pose, b.Pose) ?? List(".Sizes", a.Sizes.Span, b.Sizes.Span, Plain) ??
            Field(".TargetLost", a.TargetLost, b.TargetLost) ?? In(".Origin", Of(a.Origin, b.Origin)) ??
            Field(".Hop", a.Hop, b.Hop) ?? Field(".Borrowed", a.Borrowed, b.Borrowed) ??
            Field(".Level", a.Level, b.Level) ?? Of(a.Values, b.Values) ?? List(".Captured", a.Captured.Span, b.Captured.Span, Plain);

        private static string? Of(Attr a, Attr b) => Field(".Base", a.Base, b.Base) ?? Field(".Current", a.Current, b.Current);

        private static string? Of(Effect a, Effect b) =>
            Field(".Def", a.Def, b.Def) ?? Of(a.Key, b.Key) ?? Field(".Level", a.Level, b.Level) ?? Field(".Stacks", a.Stacks, b.Stacks) ??
            Field(".Start", a.Start, b.Start) ?? Field(".End", a.End, b.End) ?? Field(".Length", a.Length, b.Length) ??
            Field(".Next", a.Next, b.Next) ?? Field(".Lag", a.Lag, b.Lag) ?? Field(".Executions", a.Executions, b.Executions) ??
            Field(".Origin", a.Origin, b.Origin) ?? Field(".Inhibited", a.Inhibited, b.Inhibited) ?? Field(".Tied", a.Tied, b.Tied) ??
            Field(".Stay", a.Stay, b.Stay) ?? Field(".Shield", a.Shield, b.Shield) ?? Field(".StackShield", a.StackShield, b.StackShield) ??
            Each(".Magnitudes", Tables.MaxModifiers, i => Plain(a.Magnitudes[i], b.Magnitudes[i])) ??
            Of(a.Values, b.Values) ?? Field(".Team", a.Team, b.Team);

        private static string? Of(Running a, Running b) =>
            Field(".Ability", a.Ability, b.Ability) ?? Field(".Seq", a.Seq, b.Seq) ?? Field(".Level", a.Level, b.Level) ??
            Field(".Start", a.Start, b.Start) ?? Field(".Phase", a.Phase, b.Phase) ?? Field(".End", a.End, b.End) ?? Field(".Next", a.Next, b.Next) ??
            Field(".Pulses", a.Pulses, b.Pulses) ?? Field(".Released", a.Released, b.Released) ?? Field(".Target.Count", a.Target.Count, b.Target.Count) ??
            Each(".Target.Entities", Tables.MaxTargets, i => Plain(a.Target.Entities[i], b.Target.Entities[i])) ??
            In(".Target.Vec", Of(a.Target.Vec, b.Target.Vec)) ?? Of(a.Values, b.Values);

        private static string? Of(Grant a, Grant b) => Field(".Ability", a.Ability, b.Ability) ?? Field(".Level", a.Level, b.Level);

        private static string? Of(TagCooldown a, TagCooldown b) =>
            Field(".Tag", a.Tag, b.Tag) ?? Field(".Cooldown.End", a.Cooldown.End, b.Cooldown.End) ??
            Field(".Cooldown.Length", a.Cooldown.Length, b.Cooldown.Length);

        private static string? Of(AbilityCharges a, AbilityCharges b) =>
            Field(".Ability", a.Ability, b.Ability) ?? Field(".Charges.Spent", a.Charges.Spent, b.Charges.Spent) ??
            Field(".Charges.Next", a.Charges.Next, b.Charges.Next) ?? Field(".Charges.Length", a.Charges.Length, b.Charges.Length);

        private static string? Of(Walk a, Walk b) =>
            In(".Direction", Of(a.Direction, b.Direction)) ?? In(".Look", Of(a.Look, b.Look)) ??
            List(".Path", a.Path.Span, b.Path.Span, Of) ?? Field(".Crossing", a.Crossing, b.Crossing);

        private static string? Of(Direction a, Direction b) => Field(".X", a.X, b.X) ?? Field(".Z", a.Z, b.Z);

        private static string? Of(Waypoint a, Waypoint b) => In(".At", Of(a.At, b.At)) ?? Field(".Link", a.Link, b.Link);

        private static string? Of(Place a, Place b) => Field(".Name", a.Name, b.Name) ?? In(".At", Of(a.At, b.At));

        private static string? Of(Course a, Course b) =>
            Of(a.Key, b.Key) ?? Field(".Team", a.Team, b.Team) ?? Field(".Level", a.Level, b.Level) ?? Of(a.Values, b.Values) ??
            Field(".Hop", a.Hop, b.Hop) ?? Field(".Start", a.Start, b.Start) ?? Field(".Target", a.Target, b.Target) ??
            In(".Dir", Of(a.Dir, b.Dir)) ?? Field(".Blocked", a.Blocked, b.Blocked);

        private static string? Of(Motion a, Motion b) =>
            In(".From", Of(a.From, b.From)) ?? In(".To", Of(a.To, b.To)) ?? Field(".Start", a.Start, b.Start) ??
            Field(".End", a.End, b.End) ?? Field(".Imposed", a.Imposed, b.Imposed);

        private static string? Of(Key a, Key b) =>
            Field(".Key.Activation.Entity", a.Entity, b.Entity) ?? Field(".Key.Activation.Seq", a.Seq, b.Seq) ??
            Field(".Key.Action", a.Action, b.Action) ?? Field(".Key.Target", a.Target, b.Target) ??
            Field(".Key.Occurrence", a.Occurrence, b.Occurrence);

        private static string? Of(Values a, Values b) =>
            Field(".Values.Count", a.Count, b.Count) ??
            Each(".Values.Secrecy", Tables.MaxCallerValues, i => Plain((int)a.Secrecy[i], (int)b.Secrecy[i])) ??
            Each(".Values.Names", Tables.MaxCallerValues, i => Plain(a.Names[i], b.Names[i])) ??
            Each(".Values.Of", Tables.MaxCallerValues, i => Plain(a.Of[i], b.Of[i]));

        private static string? Of(Pose a, Pose b) =>
            In(".Pose.Position", Of(a.Position, b.Position)) ?? In(".Pose.Facing", Of(a.Facing, b.Facing));

        private static string? Of(Vec a, Vec b) => Field(".X", a.X, b.X) ?? Field(".Y", a.Y, b.Y) ?? Field(".Z", a.Z, b.Z);

        private static string? List<T>(string name, Span<T> got, Span<T> want, Func<T, T, string?> diff)
        {
            if (got.Length != want.Length)
            {
                return $"{name} has {got.Length} entries, not {want.Length}";
            }
            T[] a = got.ToArray(), b = want.ToArray();
            return Each(name, a.Length, i => diff(a[i], b[i]));
        }

        private static string? Each(string name, int count, Func<int, string?> diff)
        {
            for (int i = 0; i < count; i++)
            {
                if (diff(i) is string d)
                {
                    return $"{name}[{i}]{d}";
                }
            }
            return null;
        }

        private static string? Field<T>(string name, T got, T want) => In(name, Plain(got, want));

        private static string? In(string name, string? d) => d == null ? null : name + d;

        private static string? Plain<T>(T got, T want) =>
            EqualityComparer<T>.Default.Equals(got, want) ? null : $" is {Text(got)}, not {Text(want)}";

        private static string Text<T>(T value) => value is bool on ? on ? "true" : "false" : FormattableString.Invariant($"{value}");
    }
}
