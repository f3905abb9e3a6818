#nullable enable
using System;
using System.Collections.Generic;
using UnityEngine;

namespace GasMirror.Moba
{
    /// <summary>Draws the connection's state, the match, the player's mana and cooldowns, and everyone's health.</summary>
    public sealed class MobaHud : MonoBehaviour
    {
        readonly List<AbilitySystemComponentMirror> units = new List<AbilitySystemComponentMirror>();

        void OnGUI()
        {
            GasMirrorClient client = GasMirrorClient.Instance;
            Label(0, client.Status switch
            {
                ClientStatus.Offline => $"Offline. {client.DisconnectReason} Start \"gasmirror serve examples/moba\" and press Enter.",
                ClientStatus.Joined => $"In room {client.JoinedRoom}, with a round trip of {client.RoundTrip * 1000:0} ms",
                _ => $"{client.Status}...",
            });

            AbilitySystemComponentMirror? player = client.Player;
            if (player == null || !player.Exists) return;
            client.GetEntities(units);
            foreach (AbilitySystemComponentMirror unit in units)
            {
                if (unit.Exists) HealthBar(unit, player.RelationTo(unit) == Relation.Enemy ? Color.red : Color.green);
            }

            var controls = player.GetComponent<HeroControls>();
            Label(1, $"{player.Unit}. WASD or a right click walks, and Space stops. 1 to 4 cast at the pointer. Tab changes hero.");
            Label(2, player.IsDead ? $"Back in {player.RespawnTimeLeft:0.0} s" : controls.Refusal);
            float mana = player.GetAttribute("Mana");
            Bar(Row(3), mana / player.GetAttributeMax("Mana"), Color.blue, $"Mana {mana:0}");
            for (int i = 0; i < controls.Slots.Count; i++)
                Bar(Row(4 + i), 1 - controls.Slots[i].CooldownFraction, new Color(0.7f, 0.4f, 0), $"{i + 1} {controls.Slots[i].Name}");
            if (client.Match is MatchStatus match) Label(4 + controls.Slots.Count, Describe(match));
        }

        static string Describe(MatchStatus match) => match.Phase switch
        {
            MatchPhase.Playing => $"Destroy their turret. {TimeSpan.FromSeconds(match.TimeLeft):m\\:ss} left",
            MatchPhase.Over => $"{(match.Winner is MatchSide winner ? winner.Team : "Nobody")} wins. The next match starts in {match.TimeLeft:0} s",
            _ => $"{match.Phase}...",
        };

        static void HealthBar(AbilitySystemComponentMirror unit, Color color)
        {
            Vector3 point = Camera.main.WorldToScreenPoint(unit.transform.position + Vector3.up * 3);
            if (point.z < 0) return; // behind the camera
            // The screen's y goes up, and the GUI's down.
            Bar(new Rect(point.x - 35, Screen.height - point.y, 70, 8), unit.GetAttribute("Health") / unit.GetAttributeMax("Health"), color, "");
        }

        static void Bar(Rect area, float share, Color color, string text)
        {
            GUI.color = Color.black;
            GUI.DrawTexture(area, Texture2D.whiteTexture);
            GUI.color = color;
            GUI.DrawTexture(new Rect(area.x, area.y, area.width * Mathf.Clamp01(share), area.height), Texture2D.whiteTexture);
            GUI.color = Color.white;
            GUI.Label(new Rect(area.x + 5, area.y, area.width, area.height), text);
        }

        static Rect Row(int row) => new Rect(10, 10 + row * 25, 200, 22);

        static void Label(int row, string text) => GUI.Label(new Rect(10, 10 + row * 25, Screen.width - 20, 75), text);
    }
}
