// A map of a place over its region's outline. It needs no tiles.
import L from "leaflet";
import "@geoman-io/leaflet-geoman-free";
import "leaflet/dist/leaflet.css";
import "@geoman-io/leaflet-geoman-free/dist/leaflet-geoman.css";
import type { Feature, Geometry } from "geojson";
import { useEffect, useRef, useState } from "preact/hooks";
import { type Api, config } from "../api";
import { useLoad } from "../hooks";
import type { List, Region } from "../replies";
import { Failure } from "../ui";

type Point = [lat: number, lon: number];

/** pointOf returns the coordinates of an address, if it has any that can be drawn. */
export function pointOf(address: unknown): Point | undefined {
  const { lat, lon } = (address ?? {}) as Record<string, unknown>;
  const point = [lat, lon].map((degrees) => parseFloat(String(degrees).replace(",", "."))) as Point;
  return Math.abs(point[0]) <= 90 && Math.abs(point[1]) <= 180 ? point : undefined;
}

const fixed = { interactive: false, pmIgnore: true };
const styles = {
  region: { ...fixed, color: "#8b9489", weight: 1.5, fillColor: "#ffffff", fillOpacity: config.tile_url ? 0 : 0.9, pane: "regions" },
  zone: { color: "#b2400c", weight: 2, fillOpacity: 0.12 },
  place: { ...fixed, radius: 7, color: "#ffffff", weight: 2, fillColor: "#1f2421", fillOpacity: 1, pane: "markerPane" },
};

/** plain wraps text for Leaflet, which takes any string for HTML. */
const plain = (text: string) => Object.assign(document.createElement("span"), { textContent: text });

/** regionsAround loads the place's region or, while it has none, the first few to choose from. */
async function regionsAround(api: Api, id: string | null): Promise<Region[]> {
  const ids = id ? [id] : (await api.get<List<Region>>("/v1/regions?limit=10")).items.map((region) => region.id);
  return Promise.all(ids.map((one) => api.get<Region>(`/v1/regions/${one}`)));
}

function outline({ boundary, bbox }: Region): L.Layer[] {
  if (boundary) return [L.geoJSON(boundary, { ...fixed, pane: "regions", style: styles.region })];
  return bbox ? [L.rectangle([[bbox[1], bbox[0]], [bbox[3], bbox[2]]], styles.region)] : []; // too large to come in the reply
}

function shape(zone: Feature): L.Polygon | undefined {
  try {
    const layer = L.GeoJSON.geometryToLayer(zone);
    return layer instanceof L.Polygon && layer.getBounds().isValid() ? layer.setStyle(styles.zone) : undefined;
  } catch {
    return undefined; // the block's faults say what is wrong with it
  }
}

interface Props {
  api: Api;
  region: string | null;
  point?: Point;
  radius?: number;
  zones?: Feature[];
  onPick?(lat: number, lon: number): void;
  onReshape?(index: number, geometry: Geometry): void;
  /** While this is given, clicks draw a polygon. */
  onDraw?(geometry: Geometry): void;
}

export function PlaceMap(props: Props) {
  const { api, region, point, radius = 0, zones = [] } = props;
  const element = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  latest.current = props;
  const [map, setMap] = useState<L.Map>();
  const [own] = useState(() => L.featureGroup());
  const regions = useLoad(() => regionsAround(api, region), [region]);

  useEffect(() => {
    const made = L.map(element.current!, { scrollWheelZoom: false, zoomSnap: 0.25, maxZoom: 19, attributionControl: !!config.tile_url }).setView([20, 0], 1);
    made.createPane("regions").style.zIndex = "300";
    if (config.tile_url) L.tileLayer(config.tile_url, { attribution: plain(config.tile_attribution).innerHTML, maxZoom: 19 }).addTo(made);
    L.control.scale({ imperial: false }).addTo(made);
    own.addTo(made);
    made.on("click", ({ latlng }) => latest.current.onPick?.(latlng.lat, latlng.wrap().lng));
    made.on("pm:create", ({ layer }) => latest.current.onDraw?.((layer.remove() as L.Polygon).toGeoJSON().geometry));
    const resizes = new ResizeObserver(() => made.invalidateSize());
    resizes.observe(element.current!);
    setMap(made);
    return () => {
      resizes.disconnect();
      made.remove();
    };
  }, []);

  useEffect(() => {
    if (!map) return;
    own.clearLayers();
    if (point) own.addLayer(L.circleMarker(point, styles.place));
    if (point && radius > 0) own.addLayer(L.circle(point, { ...styles.zone, ...fixed, radius }));
    zones.forEach((zone, i) => {
      const layer = shape(zone)?.addTo(own);
      layer?.bindTooltip(plain(String(zone.properties?.name ?? `Zone ${i + 1}`)), { sticky: true });
      layer?.on("pm:edit", () => latest.current.onReshape?.(i, layer.toGeoJSON().geometry));
      if (!props.onDraw) layer?.pm.enable({ limitMarkersToCount: 60, removeLayerBelowMinVertexCount: false });
    });
  }, [map, JSON.stringify([point, radius, zones]), !props.onDraw]);

  useEffect(() => {
    if (!map || !regions.data) return;
    const outlines = L.featureGroup(regions.data.flatMap(outline)).addTo(map);
    const bounds = zones.length > 0 || radius > 0 ? own.getBounds() : outlines.getBounds();
    if (bounds.isValid()) map.fitBounds(bounds, { animate: false, padding: [36, 36], maxZoom: 15 });
    return () => void outlines.remove();
  }, [map, regions.data]);

  useEffect(() => {
    if (!map || !props.onDraw) return;
    map.pm.enableDraw("Polygon", { allowSelfIntersection: false, templineStyle: styles.zone, hintlineStyle: { ...styles.zone, dashArray: "4" } });
    return () => map.pm.disableDraw();
  }, [map, !props.onDraw]);

  return (
    <>
      <div class="map" ref={element} role="application" aria-label="Map" />
      <Failure error={regions.error} />
    </>
  );
}
