#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using GasMirror.Core;
using static System.FormattableString;

namespace GasMirror.Editor
{
    /// <summary>What the inspector says of one entity: what the client shows, beside what the server has confirmed.</summary>
    internal sealed class EntityReport
    {
        private const string Predicted = "predicted";

        public readonly List<(string Title, List<(string Label, string Text)> Rows)> Sections = new List<(string, List<(string, string)>)>();

        private readonly View view;
        private readonly AbilitySystemComponent shown, confirmed;

        public EntityReport(Predictor predictor, uint entity)
        {
            view = predictor.View;
            shown = view.Entity(entity);
            confirmed = predictor.Confirmed.Entity(entity);
            Add("Entity", new[]
            {
                ("Unit", Join(shown.Unit, Invariant($"id {entity}"), shown.Team, shown.Dead ? "dead" : "")),
                ("Tick", Invariant($"{view.Tick}, confirmed {predictor.Confirmed.Tick}")),
            });
            Add("Attributes", view.Rules.Attributes.Select(a => a.Name).Where(shown.HasAttribute).Select(AttributeRow));
            Add("Tags", Listed<string>(shown.GetTags).Select(TagRow));
            Add("Effects", Listed<ActiveEffect>(shown.GetEffects).Select(EffectRow));
            Add("Abilities", Listed<AbilityState>(shown.GetAbilities).Select(AbilityRow));
            Add("Pending Predictions", Enumerable.Range(0, predictor.Pending).Select(predictor.PendingAt).Where(p => p.Entity == entity).Select(p =>
                (p.Ability, Join(p.Stop ? "stop" : "activate", Invariant($"tick {p.Tick}"), p.Predicted ? Predicted : "not predicted", p.Guid.ToString()))));
        }

        /// <summary>Adds this entity's corrections, newest first.</summary>
        public void AddCorrections(IEnumerable<(double Time, AbilitySystemEvent Event)> corrections, double now) =>
            Add("Recent Corrections", corrections.Where(c => c.Event.EntityId == shown.Id).Reverse().Select(c =>
                (c.Event.Name, Invariant($"{c.Event.OldValue:0.####} to {c.Event.Value:0.####}, {now - c.Time:0.0} s ago"))));

        private (string, string) AttributeRow(string name)
        {
            Value current = shown.Current(name), start = shown.Base(name);
            return (name, Join(current.ToString(), $"confirmed {confirmed.Current(name)}", start != current ? $"base {start}" : ""));
        }

        private (string, string) TagRow(string tag) => (tag, Invariant($"{shown.TagCount(tag)}, confirmed {confirmed.TagCount(tag)}"));

        private (string, string) EffectRow(ActiveEffect effect) => (effect.Name, Join(
            effect.End == 0 ? "infinite" : $"{Left(effect.End)} left",
            effect.Stacks > 1 ? Invariant($"{effect.Stacks} stacks") : "",
            effect.Shield > Value.Zero ? $"shield {effect.Shield}" : "",
            effect.Inhibited ? "inhibited" : "",
            Listed<ActiveEffect>(confirmed.GetEffects).Exists(known => known.Id == effect.Id) ? "" : Predicted));

        private (string, string) AbilityRow(AbilityState ability) => (ability.Name, Join(
            ability.Running ? "running" : "",
            ability.CooldownEnd > view.Tick ? $"cooldown {Left(ability.CooldownEnd)}" : "no cooldown",
            ability.MaxCharges > 0 ? Invariant($"{ability.Charges} of {ability.MaxCharges} charges") : ""));

        private string Left(long end) => Invariant($"{view.Rules.Seconds(Math.Max(end - view.Tick, 0)):0.0} s");

        private void Add(string title, IEnumerable<(string, string)> rows) => Sections.Add((title, rows.DefaultIfEmpty(("None", "")).ToList()));

        private static string Join(params string[] parts) => string.Join(", ", parts.Where(part => part.Length > 0));

        private static List<T> Listed<T>(Action<List<T>> fill)
        {
            var list = new List<T>();
            fill(list);
            return list;
        }
    }
}
